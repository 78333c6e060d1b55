"""All that a game's painters may import from the show."""

from partytable.kit.painters import crowd as crowd
from partytable.kit.painters import dreidel as dreidel
from partytable.kit.painters import polls as polls
from partytable.kit.painters import races as races
from partytable.kit.painters import screen
from partytable.show import backdrops as backdrops
from partytable.show import footer as footer
from partytable.show import icons as icons
from partytable.show import menus as menus
from partytable.show import motion as motion
from partytable.show import theme as theme
from partytable.show import trivia_card as trivia_card
from partytable.show import widgets as widgets
from partytable.show.box import Box as Box
from partytable.show.box import Point as Point
from partytable.show.canvas import Canvas as Canvas
from partytable.show.canvas import part as part
from partytable.show.games import GameShow as GameShow
from partytable.show.games import LessonPainter as LessonPainter
from partytable.show.theme import Style as Style
from partytable.show.theme import headline as headline

kit_screen = screen
