"""The views that load NumPy or matplotlib. Only a worker calls them, so the bot itself loads neither."""

from bot.features.classic.views.dungeon import show_expectation
from bot.features.odds.actions.questions import DiceQuestion, DuelQuestion, FightQuestion
from bot.transport.reply import Reply
from rules.games.classic.treasure import GemRule
from rules.house import HouseRules
from rules.odds.attack import Attack


def show_odds(question: DiceQuestion | Attack | DuelQuestion | FightQuestion) -> Reply:
    from bot.features.odds.views import exact as odds
    from bot.features.odds.views import forecast

    match question:
        case DiceQuestion():
            return odds.show_dice(question)
        case Attack():
            return odds.show_attack(question)
        case DuelQuestion():
            return odds.show_duel(question)
        case FightQuestion():
            return forecast.show_forecast(question)


def show_hoards(level: int, gems: GemRule, rules: HouseRules) -> Reply:
    from rules.games.classic.treasure_odds import expect

    return show_expectation(level, expect(level, gems), rules.silver_standard)
