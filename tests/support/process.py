"""Reads how a process of the bot ended."""

from stress.standin.rest import TOKEN


async def last_line(bot, status, **changes):
    bot.launch(**changes)
    assert await bot.ended() == status
    assert "Traceback" not in bot.log and TOKEN not in bot.log
    return bot.log.splitlines()[-1]
