"""The views of odds load NumPy and matplotlib. Only a worker calls this, so the bot itself loads neither."""

from bot.features.odds.actions.questions import DiceQuestion, DuelQuestion, FightQuestion
from bot.transport.reply import Reply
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
