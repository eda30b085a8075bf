"""How Minecraft's players talk: what the game adds to the grammar in `conscious.orders`.

- Courtesies, slang and asides change nothing. For example, `can u just come here real quick`, `gimme 2 bread
    bro`, `nvm`.
- A slip is put right where it could hardly be another word. Otherwise it asks. For example, `folow me`,
    `comehere`, `get 6 cobbelstone`.
- "And" and commas join orders, or the things of one order. For example, `go home and sleep`, `give Sam 3 logs
    and 2 bread`, `craft an iron sword and shovel`.
- "If" and "unless" check a count, or a job's condition, once. It looks in the chests first. For example, `if
    we have no wheat in the chests, get some`, `if it's night sleep, otherwise come`.
- A standing job's condition may come last. For example, `go home and sleep every evening`.
- "It" and "them" are what the order before was about. For example, `craft a bow and give it to me`, `mine 5
    iron then smelt it`.
- "Again" repeats the speaker's last order. For example, `do it again`, `same again`, `more`.
- A reason, a means or a remark beside an order is left out. For example, `eat food to heal`, `get stone so we
    can build`, `it's dark, light this place up`.
- Tools are a pickaxe, an axe, a shovel and a sword, and armour is its four pieces. For example, `make me iron
    tools`, `get full diamond`, `put on your armour`.
- "Half", "junk" and "everything but" are of what the bot carries as it hears them. For example, `give me half
    your bread`, `drop your junk`, `drop everything except your tools and food`.
- A bare metal is its ingot, or its ore for `smelt`. What the bot holds settles the rest. For example, `get 10
    iron`, `smelt the iron`, `give me the pickaxe`.
- A plural or "wood" with no number is four more. "Some" and "more" add to what is held too. For example, `get
    wood`, `get 5 more logs`.
- "This", "that" and "there" are what the speaker looks at. For example, `cut down that tree`, `kill that
    cow`, `put the dirt in this chest`, `go over there`.
- Left, right, forward and back are the speaker's. With no distance it goes 3 blocks, or 10 by the compass.
    For example, `go north 20 blocks`, `take 3 steps back`, `get out of the way`.

`stay`, `look at me` and `get out of the way` go before other work. `give me everything` includes tools and
worn armour.

Names and amounts are read as people type them: `Iron Pickaxe`, `iron_pickaxes`, `stone pick`, `a stack of
cobble`, `torch x16`, `all your dirt`, `lots of sand` (32).
`wood`, `planks`, `wool`, `bed` and `food` mean any of their kind. An
ambiguous name gets a question. `me` is whoever asked, and a position is `X Y Z`. `get 3 bread` ends when it
holds three, while `craft 3 bread` makes three more. `give`, `drop`, `deposit` and `place` use what it holds;
`bring` gets it first.

These questions are answered at once, whatever the bot is doing:

- What it carries: `inventory`, `got any diamonds?`, `how much room do you have`, `is your pickaxe worn out`.
- Where it is, or a named place: `where are you`, `how far away are you`, `where is home`, `where did I die`.
- What is near: `where's the nearest cow`, `do you see any trees`, `is it safe`, `what block is this`.
- A recipe: `how do I make a piston`.
- Health and food: `are you ok`, `hp`.
- Its work: `what are you doing`, `are you done yet`, `what went wrong`.
- The time: `what time is it`.
- Chests: `what's in the chest`, `do we have any coal`.

For one chest it goes and looks. While it is busy, or for several chests, it says what it last saw in them.

A line that it cannot act on goes to the model. With no model, this is what comes of a line that:

- Is ambiguous or incomplete: `make a pickaxe`, `hunt`. It asks one question. The speaker's next line, within
    a minute, may answer it.
- Has a part that it cannot act on: `get stone but not here`. It names that part, and asks whether to do the
    rest.
- Forbids something: `don't kill the cow`. It starts nothing. If the bot is at work, it asks whether to stop.
- Asks for what it cannot do: `tp to me`. It says so.
- Names a place, a player or a building that it does not know. The skill says what it lacks.
- Is a remark, or another kind of question. It answers with one short line, at most five times running.

A line that begins or ends with another player's name is for that player, and the bot neither acts nor
answers: `Logger, come`, `follow me Sam`. `Logger and Miner, come` is for both, a line with no name is for
every bot, and a whisper is always for its hearer. The forms in which bots answer, such as `OK: ...` and
`Done: ...`, are never read as orders, so bots can be each other's owners. In a team, a line with no name is
taken once, for all.

A skill's own pattern wins over any wording. For a new question, subclass `Question` from
`sapwood.behaviours.conscious`, give it `orders` and an `answer(ctx, audience)`, and pass it in `skills=`.
Another game subclasses `Phrasebook`, and passes one to `agent.conscious.use_phrasebook`.

The text of a `Do` node is read by the same rules, but never by what is held or looked at, so that it means
the same on every run.
"""

from sapwood.behaviours.talk.phrasebook import MinecraftPhrasebook

__all__ = ["MinecraftPhrasebook"]
