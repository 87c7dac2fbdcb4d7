"""Small files in each format."""

from pathlib import Path

from propter.corpora.bundles import bundled
from propter.corpora.loading import Loading, load
from propter.text.document import Document
from propter.text.sources import find_sources


def tabbed(text: str) -> str:
    """Rows are written here with spaces."""
    lines = (line.strip() for line in text.strip().splitlines())
    return "".join(f"{x if x[:1] == '#' else chr(9).join(x.split())}\n" for x in lines) + "\n"


def written(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def loaded(folder: Path, files: dict[str, str]) -> Loading:
    _, bundles = bundled(find_sources([written(folder, files)]).sources, [])
    loadings = [load(bundle) for bundle in bundles]
    return Loading(
        [each for loading in loadings for each in loading.documents],
        [each for loading in loadings for each in loading.problems],
    )


def only(folder: Path, files: dict[str, str]) -> Document:
    loading = loaded(folder, files)
    assert not loading.problems
    [each] = loading.documents
    return each.document


TEXT = "Rain fell. The river rose."
TREEBANK = tabbed("""
    # sent_id = s1
    1 Rain rain NOUN NN _ 2 nsubj _ _
    2 fell fall VERB VBD _ 0 root _ SpaceAfter=No
    3 . . PUNCT . _ 2 punct _ _

    # sent_id = s2
    1 The the DET DT _ 2 det _ _
    2 river river NOUN NN _ 3 nsubj _ _
    3 rose rise VERB VBD _ 0 root _ SpaceAfter=No
    4 . . PUNCT . _ 3 punct _ _
""")
PROPOSITIONS = tabbed("""
    # global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS
    # sent_id = s2
    1 _ _ _
    2 _ _ _
    3 rise.01 A1:2 A1:1-2
    4 _ _ _
""")
CONLL_2012 = """#begin document (news/rain); part 000
news/rain 0 0 Ann   NNP (TOP(S(NP*) -     -  - Bob (PERSON) (ARG0*) (0)
news/rain 0 1 left  VBD (VP*        leave 11 - Bob *        (V*)    -
news/rain 0 2 her   PRP$ (NP*       -     -  - Bob *        (ARG1*  (1|(0)
news/rain 0 3 boat  NN  *))         boat  -  1 Bob *        *)      1)
news/rain 0 4 /.    .   *))         -     -  - Bob *        *       -

#end document
"""
PIPES = "|".join(["Implicit", *[""] * 6, "so", "Contingency.Cause.Result", *[""] * 5, "0..9"])
PIPES += "|" * 6 + "11..25" + "|" * 13 + "\n"
RELS = "doc\tunit1_toks\tunit2_toks\tdir\tlabel\nrain\t1-3\t4-7\t1>2\t{}\n"
DIS = """( Root (span 1 2)
  ( Satellite (leaf 1) (rel2par cause) (text _!Rain fell ._!) )
  ( Nucleus (leaf 2) (rel2par span) (text _!The river rose ._!) )
)
"""
BRAT = "T1\tFact 0 9\tRain fell\nT2\tFact 11 25\tThe river rose\nR1\tCauses Arg1:T1 Arg2:T2\n"
TIMEML = """<TimeML><TEXT>Rain <EVENT eid="e1">fell</EVENT>.
The river <EVENT eid="e2">rose</EVENT>.</TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1" tense="PAST" aspect="NONE" polarity="POS"/>
<MAKEINSTANCE eiid="ei2" eventID="e2" tense="PAST" aspect="NONE" polarity="NEG"/>
<TLINK eventInstanceID="ei1" relType="IBEFORE" relatedToEventInstance="ei2"/></TimeML>
"""
FRAMENET = """<fullTextAnnotation xmlns="http://framenet.icsi.berkeley.edu">
<sentence><text>The river rose .</text>
<annotationSet frameName="Change_position_on_a_scale" luName="rise.v">
<layer name="Target"><label start="10" end="13" name="Target"/></layer>
<layer name="FE"><label start="0" end="8" name="Item"/><label itype="DNI" name="Attribute"/></layer>
</annotationSet></sentence></fullTextAnnotation>
"""
NIF = """@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix its: <http://www.w3.org/2005/11/its/rdf#> .
<http://example.org/a#char=0,17> nif:isString "The Clyde is wide" .
<http://example.org/a#char=4,9> nif:referenceContext <http://example.org/a#char=0,17> ;
  nif:beginIndex 4 ; nif:endIndex 9 ; nif:anchorOf "Clyde" ;
  its:taIdentRef <http://example.org/Clyde> ; its:taClassRef <http://example.org/Place> .
"""
