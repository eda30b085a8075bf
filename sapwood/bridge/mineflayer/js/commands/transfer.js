// Moving items out of the inventory and into it: transfer, close and toss.
const { OUTSIDE, clicking } = require('../clicks')
const { Failure } = require('../script')
const { WORN_SLOTS, windowKind } = require('../senses/self')
const { stack } = require('../senses/stacks')
const { placesOf, stationOf } = require('../stations')
const { vec } = require('../wire')
const { typeName } = require('./station')

function* transfer (bot, wire, { item, count, to, like }) {
  const window = bot.currentWindow
  if (!window) throw new Failure('no_target', 'no window is open')
  const [kind, station, taking] = [windowKind(window), stationOf(window), to === 'inventory']
  const fits = station ? to !== 'output' && station.slots.includes(to) : kind === 'container' && to === kind
  if (!(taking ? station || kind === 'container' : fits)) throw new Failure('no_target', `the open window has no ${to}`)

  yield* clicking(bot, wire, function* (clicks) {
    const own = station && !taking ? placesOf(window, to) : clicks.own
    const [all, targets] = taking ? [own, clicks.carried] : [clicks.carried, own]
    const sources = all.filter((slot) => !like || clicks.matches(slot, like))
    if (!clicks.count(item, sources)) throw new Failure('missing_item', `there is no ${item} to move`)

    const before = clicks.count(item, clicks.carried)
    const [output] = placesOf(window, 'output')
    const taken = taking && sources.includes(output) ? yield* takeOutput(clicks, kind, output, item, count) : 0
    if (count > taken) clicks.move(item, count - taken, sources.filter((slot) => slot !== output), targets)
    const planned = clicks.queue.length > 0
    yield* clicks.send()
    // What a slot will not take, as the fuel slot will not take stone, is left on the cursor.
    if (clicks.window.selectedItem) {
      clicks.pick(clicks.carried.find((slot) => !clicks.slots[slot]))
      yield* clicks.send()
    }
    if (clicks.count(item, clicks.carried) !== before) return
    throw planned ? new Failure('refused', `${item} does not go there`) : new Failure('no_room', `no room for ${item}`)
  })
  // The game's client types the item's name in for the player. Without that, an anvil takes the name off.
  if (kind === 'anvil' && to === 'base') yield* typeName(bot, wire, stack(bot, window.slots[0])?.name)
}

/** Nothing can be put back into an output slot, so it is taken whole. Returns how many that came to. */
function* takeOutput (clicks, kind, output, item, count) {
  const before = clicks.count(item, clicks.carried)
  let taken = 0
  while (taken < count && clicks.count(item, [output])) {
    const made = clicks.slots[output]
    const fitting = clicks.carried.filter((slot) => clicks.room(made, slot) >= made.count)
    const target = fitting.find((slot) => clicks.slots[slot]) ?? fitting[0]
    // Anywhere but in a furnace, a shift would have it made again and again, as long as the inputs last.
    if (kind === 'furnace') clicks.shift(output)
    else if (target === undefined) return taken || count
    else clicks.pick(output)
    yield* clicks.send()
    if (kind !== 'furnace') {
      if (!clicks.window.selectedItem) throw new Failure('refused', `the ${item} was not paid for`)
      clicks.pick(target)
      yield* clicks.send()
    }
    const now = clicks.count(item, clicks.carried) - before
    if (now <= taken) break
    taken = now
  }
  return taken
}

/** The window was closed as the command began, as it is for any work of the hands. */
function* close (bot, wire) {
  yield* wire.roundTrip()
}

function* toss (bot, wire, { item, count = 1, toward }) {
  if (toward) wire.lookAt(vec(toward))
  yield* wire.turning()
  yield* clicking(bot, wire, function* (clicks) {
    const worn = Object.values(WORN_SLOTS)
    const held = () => clicks.count(item, [...clicks.carried, ...worn])
    const before = held()
    if (before < count) throw new Failure('missing_item', `only ${before} ${item} held`)
    clicks.move(item, count, [...clicks.carried, ...worn], [OUTSIDE])
    yield* clicks.send()
    if (held() >= before) throw new Failure('refused', `the server kept the ${item} in the inventory`)
  })
}

module.exports = { transfer, close, toss }
