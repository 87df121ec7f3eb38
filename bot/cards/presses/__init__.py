"""The presses on cards that both games share. Never change an id: posted buttons hold them."""

from bot.cards.presses.campaign import *
from bot.cards.presses.characters import *
from bot.cards.presses.rolls import *
from bot.cards.presses.scenes import *
