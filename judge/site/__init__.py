"""`judge serve`: the site on which students submit, and teachers watch the class and take the grades."""
