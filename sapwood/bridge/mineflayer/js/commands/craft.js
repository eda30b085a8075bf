const { clicking, range } = require('../clicks')
const { Failure } = require('../script')
const { openWindow } = require('./use')

const RESULT = 0

function* craft (bot, wire, { item, grid, times = 1, click }) {
  const side = click ? 3 : 2
  const cells = grid.flatMap((row, y) => row.flatMap((name, x) => name ? [{ name, slot: 1 + y * side + x }] : []))
  const usesOf = (wanted) => cells.filter(({ name }) => name === wanted).length
  const gridSlots = range(1, 1 + side * side)
  try {
    if (click) yield* openWindow(bot, wire, click)
    yield* clicking(bot, wire, function* (clicks) {
      const before = clicks.count(item, clicks.carried)
      const batch = Math.min(...cells.map(({ name }) => batchOf(bot, clicks, name, usesOf(name) * times)))
      for (let left = times; left > 0; left -= batch) {
        clicks.gridInUse = true
        yield* layOut(clicks, cells, Math.min(left, batch))
        yield* takeResult(clicks, item, Math.min(left, batch))
        // What stays on the grid, such as a cake's buckets, comes back.
        for (const slot of gridSlots.filter((slot) => clicks.slots[slot])) clicks.shift(slot)
        yield* clicks.send()
        clicks.gridInUse = gridSlots.some((slot) => clicks.slots[slot])
      }
      const consumed = usesOf(item) * times
      if (clicks.count(item, clicks.carried) <= before - consumed) throw new Failure('refused', `no ${item} came of it`)
    })
  } finally {
    wire.windows.close()
  }
}

/** Plain and special items share no slot, so where both are needed they go on the grid one at a time. */
function batchOf (bot, clicks, name, needed) {
  const plain = clicks.holding(name, clicks.carried).filter((slot) => !clicks.isSpecial(slot))
  return clicks.count(name, plain) < needed ? 1 : bot.registry.itemsByName[name].stackSize
}

function* layOut (clicks, cells, times) {
  for (const { name, slot } of cells) {
    if (clicks.move(name, times, clicks.carried, [slot]) < times) {
      throw new Failure('missing_item', `too few ${name}`)
    }
  }
  yield* clicks.send()
}

function* takeResult (clicks, item, times) {
  const result = clicks.slots[RESULT]
  if (result?.name !== item) throw new Failure('refused', `that grid does not make ${item}`)
  // The game throws on the ground what does not fit.
  const room = clicks.roomIn(result, clicks.carried)
  if (room < result.count * times) throw new Failure('no_room', 'the inventory is full')
  clicks.shift(RESULT)
  yield* clicks.send()
}

module.exports = { craft }
