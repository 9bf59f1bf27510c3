"""Every kind of field, by the key that selects it in problem.yaml."""

from judge.fields.base import Field
from judge.fields.graph import Graph, Tree
from judge.fields.grid import Grid
from judge.fields.line import Line
from judge.fields.list import List
from judge.fields.number import Float, Integer
from judge.fields.one_of import OneOf
from judge.fields.points import Points
from judge.fields.repeat import Repeat
from judge.fields.word import Choice, String

KINDS: dict[str, type[Field]] = {
    kind.key: kind
    for kind in (Integer, Float, String, Line, Choice, List, Grid, Tree, Graph, Points, Repeat, OneOf)
}
