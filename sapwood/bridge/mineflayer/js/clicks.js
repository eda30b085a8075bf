// Clicks in a window. A plan is made from the slots as they are, and the server says what came of it.
const { Failure } = require('./script')
const { isLike, isSpecial, itemName, stack } = require('./senses/stacks')

const [LEFT, RIGHT] = [0, 1]
const MODES = { pick: 0, shift: 1 }
const OUTSIDE = -999
// Paper drops a client that sends 500 packets a second.
const CLICKS_A_TICK = 16

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)
const stacksWith = (a, b) => a.type === b.type && JSON.stringify(a.components) === JSON.stringify(b.components)

class Clicks {
  queue = []
  sending = false
  gridInUse = false

  constructor (bot, wire) {
    this.bot = bot
    this.wire = wire
    this.window = wire.windows.current
    const { inventoryStart, hotbarStart, inventoryEnd } = this.window
    /** The slots that the player carries, hotbar first. */
    this.carried = [...range(hotbarStart, inventoryEnd), ...range(inventoryStart, hotbarStart)]
    /** The window's own slots. */
    this.own = range(0, inventoryStart)
    this.forgetPlan()
  }

  forgetPlan () {
    this.slots = this.window.slots.map((item) => item && { ...item, name: itemName(item) })
  }

  holding (name, slots) {
    return slots.filter((slot) => this.slots[slot]?.name === name)
  }

  isSpecial (slot) {
    return isSpecial(stack(this.bot, this.slots[slot]))
  }

  /** Whether a slot has the marks and the wear of one of Python's stacks. */
  matches (slot, like) {
    const there = stack(this.bot, this.slots[slot])
    return Boolean(there) && isLike(there, like) && there.wear === like.wear
  }

  count (name, slots) {
    return this.holding(name, slots).reduce((sum, slot) => sum + this.slots[slot].count, 0)
  }

  /** How many of an item one slot, or the ground outside, would take. */
  room (item, slot) {
    if (slot === OUTSIDE) return Infinity
    const there = this.slots[slot]
    if (!there) return item.stackSize
    return stacksWith(there, item) ? item.stackSize - there.count : 0
  }

  roomIn (item, slots) {
    return slots.reduce((sum, slot) => sum + this.room(item, slot), 0)
  }

  /**
   * Plan to move up to `count` of an item, onto part stacks first, and return how many. Plain stacks go before
   * special ones, then carried before worn, and then small before large.
   */
  move (name, count, sources, targets) {
    const turn = (a, b) => this.isSpecial(a) - this.isSpecial(b) ||
      this.carried.includes(b) - this.carried.includes(a) || this.slots[a].count - this.slots[b].count
    let left = count
    for (const from of this.holding(name, sources).sort(turn)) {
      // A plain stack that found no room is no reason to part with a special one.
      if (this.isSpecial(from) && this.holding(name, sources).some((slot) => !this.isSpecial(slot))) break
      for (const to of [...targets].sort((a, b) => !this.slots[a] - !this.slots[b])) {
        const item = this.slots[from]
        const amount = item ? Math.min(left, item.count, this.room(item, to)) : 0
        if (amount > 0) this.carry(from, to, amount)
        left -= amount
      }
    }
    return count - left
  }

  carry (from, to, amount) {
    const item = this.slots[from]
    const rest = item.count - amount
    this.pick(from)
    // A right click puts down one, so count out whichever part is smaller.
    const [counted, times, other] = amount < rest ? [to, amount, from] : [from, rest, to]
    for (let done = 0; done < times; done++) this.pick(counted, RIGHT)
    this.pick(other)

    this.slots[from] = rest ? { ...item, count: rest } : null
    if (to !== OUTSIDE) this.slots[to] = { ...item, count: amount + (this.slots[to]?.count ?? 0) }
  }

  pick (slot, mouseButton = LEFT) {
    this.queue.push({ slot, mouseButton, mode: MODES.pick })
  }

  /** Send a slot's stack to the other part of the window. */
  shift (slot) {
    this.queue.push({ slot, mouseButton: LEFT, mode: MODES.shift })
  }

  /** By the cursor, which serves for any two slots. On Pumpkin a number key needs one of them empty. */
  swap (one, other) {
    for (const slot of [one, other, one]) this.pick(slot)
  }

  /** Send what is planned, and wait for the window as the server has it. */
  * send () {
    const { windows } = this.wire
    this.sending = true
    while (this.queue.length) {
      if (this.window !== windows.current) throw new Failure('no_target', 'the window closed')
      for (const click of this.queue.splice(0, CLICKS_A_TICK)) windows.click(click)
      if (this.queue.length) yield
    }
    yield* this.wire.roundTrip()
    yield* this.wire.awaitServer(() => windows.known)
    this.sending = false
    this.forgetPlan()
  }
}

/** Run a script of clicks. Meanwhile items are in no slot, so the senses keep the inventory as it was. */
function* clicking (bot, wire, script) {
  yield* wire.awaitServer(() => wire.windows.whole)
  const clicks = new Clicks(bot, wire)
  wire.windows.clicking = true
  try {
    return yield* script(clicks)
  } finally {
    wire.windows.clicking = false
    if (clicks.sending || clicks.gridInUse || clicks.window.selectedItem) wire.windows.putBack()
  }
}

module.exports = { OUTSIDE, clicking, range }
