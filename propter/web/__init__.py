"""`propter serve`: the SPARQL endpoint, the JSON API and the page. It only calls the API."""
