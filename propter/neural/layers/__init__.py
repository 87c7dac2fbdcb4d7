"""One module a layer: what its heads are asked, and how their scores become annotations."""
