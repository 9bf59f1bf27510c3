"""The shapes that cells and edges take."""
