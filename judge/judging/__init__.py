"""From a problem and a program to cases, a verdict and a score."""
