"""The English recipe, which chooses words by SCOWL's sizes and defines them from WordNet."""
