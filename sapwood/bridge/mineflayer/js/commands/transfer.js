// Moving items out of the inventory and into it: transfer, close and toss.
const { OUTSIDE, clicking } = require('../clicks')
const { Failure } = require('../script')
const { WORN_SLOTS, windowKind } = require('../senses/self')
const { vec } = require('../wire')

const FURNACE_SLOTS = { input: 0, fuel: 1, output: 2 }

function* transfer (bot, wire, { item, count, to }) {
  if (!bot.currentWindow) throw new Failure('no_target', 'no window is open')
  const kind = windowKind(bot.currentWindow)
  const fits = { inventory: ['container', 'furnace'], container: ['container'] }[to] ?? ['furnace']
  if (!fits.includes(kind)) throw new Failure('no_target', `the open window has no ${to}`)

  yield* clicking(bot, wire, function* (clicks) {
    const taking = to === 'inventory'
    const own = to in FURNACE_SLOTS ? [FURNACE_SLOTS[to]] : clicks.own
    const [sources, targets] = taking ? [own, clicks.carried] : [clicks.carried, own]
    if (!clicks.count(item, sources)) throw new Failure('missing_item', `there is no ${item} to move`)

    const before = clicks.count(item, clicks.carried)
    if (taking && kind === 'furnace') yield* emptyFurnace(clicks, item, count)
    else clicks.move(item, count, sources, targets)
    const planned = clicks.queue.length > 0
    yield* clicks.send()
    // A slot that will not take the item, as the fuel slot will not take stone, leaves it on the cursor.
    if (clicks.window.selectedItem) {
      clicks.pick(clicks.carried.find((slot) => !clicks.slots[slot]))
      yield* clicks.send()
    }
    if (clicks.count(item, clicks.carried) !== before) return
    throw planned ? new Failure('refused', `${item} does not go there`) : new Failure('no_room', `no room for ${item}`)
  })
}

/** Nothing can be put back into the output slot, so it is taken whole. */
function* emptyFurnace (clicks, item, count) {
  const { input, fuel, output } = FURNACE_SLOTS
  const ready = clicks.count(item, [output])
  if (ready) {
    clicks.shift(output)
    yield* clicks.send()
  }
  if (count > ready) clicks.move(item, count - ready, [input, fuel], clicks.carried)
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
