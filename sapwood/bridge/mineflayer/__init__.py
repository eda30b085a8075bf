"""The body that plays on a Minecraft server, through Mineflayer.

## How it works

One Node process serves every bot of a Python process, and ends with it. One thread makes the calls: commands
leave as soon as they are started, and one poll a tick brings back what has changed for all bots, as a single
string. A tick waits for that poll 20 ms at most, and otherwise goes on with what it knew. A poll carries
about 16 chunks, besides those next to a bot, so that many bots entering new land do not stall it. No proxy
object leaves the bridge.

Python checks reach and line of sight, and chooses the face to click. The adapter in
`sapwood/bridge/mineflayer/js/` sends the packets and follows waypoints, with a file for each command. It
predicts nothing: a dig or a placement succeeds when the server has acknowledged it and the block has changed,
and an inventory is only ever the server's copy. What Node and its libraries print goes to the
`sapwood.bridge` logger at debug level.

## Login plugins

The commands in `on_join` are sent on each joining.

- They go in order, one a second, starting 1.5 s after joining, as AuthMe kicks whoever is quicker. The body
    is `online` a second after the last. They are sent again on each reconnection.
- When a proxy passes the bot to another server they are not repeated, unless that server asks for a login
    command by name ("use /login"). Then it is sent once.
- Each word after a command's name is taken for a password. It is replaced by `***`, in any case of letters,
    in all the chat, names, kick messages and log lines that come from a server, so no recording or prompt
    holds it. Choose a password that is not a word of your orders. A word of three or four letters is hidden
    only where it stands alone, and a shorter one only as a command's sole argument, next to its name.
- The arguments of these are not hidden: `/server`, `/warp`, `/home`, `/spawn`, `/join`, `/tp`, `/tpa`,
    `/gamemode`, `/team`, `/kit`, `/nick`, `/skin`, `/channel`, `/msg`, `/tell`, `/w`, `/say` and `/me`.
- A wrong password ends the stay for good, so that retries do not get the address banned. A login dialog or a
    captcha cannot be answered.

## Chat

A system message arrives as `Announced`, and is no order.

When the server shows one of the body's own lines back to it, that is an `Echoed`. The body holds back a line
that would pass the game's spam limit. With a Microsoft account its chat is signed.

## Paper, proxies and plugins

A proxy, or a server with ViaVersion, offers whatever version it is asked in. The bot then speaks the release
in the server's name ("Paper 1.21.4"), or else the newest on offer. If a server behind a proxy turns it away
and names another release, it joins again as that.

Releases that share a protocol are played as one, which `senses.version` gives. When the server:

- Sends a resource pack: it says that it has loaded it, and downloads nothing.
- Passes it to another server behind a proxy: it is not `online` until the new chunks have come, and then
    `Respawned`. Its memory stays filed under the `world_id` that it joined with. A transfer to another
    address is not followed.
- Throttles logins, as Paper and Velocity do: it waits and tries again. From the first refusal, all the bots
    of one process take turns 5 s apart, doubling up to a minute if that is too soon. `connect` gives up after
    five tries.
- Runs an anti-cheat: it sends its keys, one move and an end of tick in each tick, as the game does. Its
    physics is still Mineflayer's, so a strict one may need the bot exempted.

## Faults

- The server restarts, kicks it, or the link drops: running commands fail as `offline`. It tries again after
    0.5 s, doubling up to a minute.
- Node is killed, or does not answer for 10 s: the same, with a new Node.
- A packet cannot be read, or a listener throws: it is logged, and costs only that packet. If the packet was
    about the body itself, such as its health or position, the body joins again.
- An item cannot be read, as a mod's may not be: it is carried under the name `?`, so plain ones are used
    first, and the window's other slots are asked for one by one. Lying on the ground, it is not seen.
- The inventory is unknown for 10 s, nothing comes for 30 s, or no world for 60 s: it goes offline and joins
    again.
- A ban, a failed sign-in, a wrong password, a login under its name from elsewhere, an unsupported version:
    `Disconnected(final=True)`; `play` raises with the reason.
- Death: commands fail as `dead`, and health reads 0 until `Respawned`.
- Another dimension: it is not `online` until the new chunks have come, and then `Respawned`.

## Where Mineflayer differs from the game

Found by reading Mineflayer 4.39 against its data, its issue threads and the game's packet handling. The test
server follows the game on most of these, but it was written from the same reading.

- A dig shows air, and a click moves items, before the server agrees. Here: sequence numbers, and a full
    window after each click.
- Ores, obsidian, leaves and cobwebs dig too slowly; an enchanted tool throws. Here: corrected speeds, equal
    to the simulator's for every block.
- From 1.21.3 to 1.21.5 a crouch never reaches the server, so placing against a chest opens it. Here: the
    action is sent too.
- From 1.21.6 the sprint action has the wrong number. Here: it is sent by name.
- From 1.21.9 knockback is 8,000 times too weak. Here: velocities are read in blocks a tick.
- Each sound has its neighbour's name. Here: ids count from 0.
- The body's breath is that of whichever entity last reported its own. Here: its own metadata is read.
- The difficulty is never set, and Speed and Slowness do nothing. Here: both are applied.
- Effects outlast a death, and entities a change of dimension. Here: both are cleared.
- The body is a hair narrower than the server's, which pulls it back from walls. Here: it is widened.
- An arrow stands still between its updates, once a second; a walking mob has no velocity. Here: both are
    worked out.
- `bot.chat` runs any piece of a line that starts with a slash, and guesses senders from text. Here: neither
    is used.
- Eating and blocking do not slow the body. Here: they do.
- From 1.21.5 the checksum of signed chat is wrong after 20 lines, which gets the bot kicked. Here: none is
    sent, as the game allows.
- Eleven item components have an old layout in 26.1, among them a goat horn's; so have a hive's from 1.21.9
    and a potion's in 1.21.1. Here: they are read as ViaVersion reads them.
- A resource pack is answered with a zero UUID, and no end of tick is sent. Here: both are as the game has
    them.
- Hatches over ladders, cave vines and scaffolding cannot be climbed. Here: they can.
- A proxy's next server gets the last one's chat session. Here: it gets a new one.
- A smithing table has no template slot, and an anvil is told no name, which strips the item's own. Here: the
    window has four slots, and the name is typed in as the game's client does.
- Physics stops in a boat, and getting out goes unnoticed. Here: the adapter moves the boat by the game's
    figures, on still water only.

Attack cooldown is the server's affair: `Attack` hits at once, and the combat skills time it. Swimming is
upright, with no sprint.
"""

from sapwood.bridge.mineflayer.body import MineflayerBody
from sapwood.bridge.mineflayer.endings import JoinError
from sapwood.bridge.mineflayer.installation import (
    NodeError,
    check_node,
    install_packages,
    packages_installed,
)
from sapwood.bridge.mineflayer.joining import connect, ping
from sapwood.bridge.mineflayer.messages import ServerStatus

__all__ = [
    "JoinError",
    "MineflayerBody",
    "NodeError",
    "ServerStatus",
    "check_node",
    "connect",
    "install_packages",
    "packages_installed",
    "ping",
]
