#!/bin/sh
# supervise.sh SECONDS COMMAND...
#
# Runs the bot in a container that Docker starts again whenever it ends, and keeps its starts SECONDS apart.
# Docker alone would retry a bad token for ever, at least once a minute, and Discord resets a token that logs in
# 1,000 times in a day.

gap=$1
shift
bot=
stopping=
trap 'stopping=yes; [ -z "$bot" ] || kill -TERM "$bot" 2>/dev/null' TERM INT

began=$(date +%s)
# In the background, since a shell puts off a signal until its foreground job has ended.
"$@" &
bot=$!
[ -z "$stopping" ] || kill -TERM "$bot"
wait "$bot"
status=$?
# A signal ends the wait while the bot is still finishing its work.
while kill -0 "$bot" 2>/dev/null; do
    wait "$bot"
    status=$?
done
bot=
left=$((began + gap - $(date +%s)))

if [ -n "$stopping" ]; then
    exit "$status"
elif [ "$status" -eq 2 ]; then
    echo "A restart will not mend that, so the bot stays stopped. Mend it, then: docker compose up -d --force-recreate" >&2
    while [ -z "$stopping" ]; do
        sleep 1
    done
elif [ "$left" -gt 0 ] && [ "$left" -le "$gap" ]; then
    echo "The bot ended with status $status, and starts again in $left s." >&2
    while [ -z "$stopping" ] && [ "$left" -gt 0 ]; do
        sleep 1
        left=$((left - 1))
    done
fi
exit "$status"
