// Clicks in a window: left and right, with shift, and with a hotbar key.
const { burnTicks } = require('./furnaces')
const { add, isAlike, lessOne, limit, range, withCount } = require('./stacks')

const OUTSIDE = -999
const [PICK, SHIFT, SWAP] = [0, 1, 2]
const OFFHAND_KEY = 40
const ARMOUR = { 5: /helmet$/, 6: /chestplate$/, 7: /leggings$/, 8: /boots$/ }

exports.player = (player, serv) => {
  player._client.on('window_click', ({ windowId, stateId, slot, mouseButton, mode, changedSlots }) => {
    const window = player.window()
    if (windowId !== window.id) return
    const click = new Click(player, serv, window)
    if (mode === PICK) click.pick(slot, mouseButton === 1)
    if (mode === SHIFT) click.shift(slot)
    if (mode === SWAP) click.swap(slot, mouseButton === OFFHAND_KEY ? 45 : window.own + 27 + mouseButton)
    click.showResult()
    window.slots.forEach(([array, index], each) => { array[index] = click.slots[each] })
    if (click.tookProduct) window.bench.station.took(window.bench, player)
    player.refreshStation()
    if (stateId !== player.stateId) return player.sendWindow()
    // The server takes the client's word for what it shows, and corrects each slot that is wrong.
    for (const { location } of serv.rules.deaf_to_claims ? [] : changedSlots) player.sentSlots[location] = null
    player.sendChanges()
  })
}

class Click {
  constructor (player, serv, window) {
    Object.assign(this, { player, serv, window })
    this.slots = window.slots.map(([array, index]) => array[index])
    this.carried = range(window.own, window.own + 36)
  }

  /** How many of a stack a slot holds. */
  most (slot, stack) {
    const { bench, own } = this.window
    if (this.isProduct(slot)) return 0
    return Math.min(limit(this.serv, stack), (slot < own ? bench?.station.most?.(slot, stack) : undefined) ?? 64)
  }

  isProduct (slot) {
    return Boolean(this.window.bench?.station.product) && slot === this.window.own - 1
  }

  accepts (slot, stack) {
    const { id, name, side } = this.window
    if (!this.most(slot, stack)) return false
    if (name === 'furnace' && slot < 3) return slot === 0 || (slot === 1 && burnTicks(stack.name) > 0)
    if (id === 0 && slot in ARMOUR) return ARMOUR[slot].test(stack.name)
    return !(side && slot === 0)
  }

  pick (slot, right) {
    const { player, slots } = this
    const [cursor, there] = [player.cursor, slots[slot]]
    if (!cursor) {
      if (!there) return
      const { bench } = this.window
      if (this.isProduct(slot) && bench.station.mayTake?.(bench, player) === false) return
      this.tookProduct = this.isProduct(slot)
      const result = this.window.side && slot === 0
      const taken = right && !result ? Math.ceil(there.count / 2) : there.count
      player.cursor = withCount(there, taken)
      slots[slot] = withCount(there, there.count - taken)
      if (result) this.useIngredients()
      return
    }
    let given = right ? 1 : cursor.count
    if (slot === OUTSIDE) {
      player.toss(withCount(cursor, given))
    } else if (!this.accepts(slot, cursor)) {
      return
    } else if (there && (!isAlike(there, cursor) || limit(this.serv, cursor) === 1)) {
      [player.cursor, slots[slot]] = [there, cursor]
      return
    } else {
      given = Math.min(given, this.most(slot, cursor) - (there?.count ?? 0))
      slots[slot] = withCount(cursor, given + (there?.count ?? 0))
    }
    player.cursor = withCount(cursor, cursor.count - given)
  }

  shift (slot) {
    const { slots, serv, window } = this
    if (window.side && slot === 0) return this.craftAll()
    if (!slots[slot]) return
    const open = range(0, window.own).filter((own) => this.accepts(own, slots[slot]))
    slots[slot] = withCount(slots[slot], add(serv, slots, slot < window.own ? this.carried : open, slots[slot]))
  }

  swap (slot, other) {
    const { slots } = this
    if (!slots[other] || this.accepts(slot, slots[other])) [slots[slot], slots[other]] = [slots[other], slots[slot]]
  }

  /** As in the game, the part of a last result that does not fit is thrown on the ground. */
  craftAll () {
    const made = this.slots[0]
    while (made && this.slots[0]?.name === made.name) {
      const left = add(this.serv, this.slots, [...this.carried].reverse(), made)
      if (left === made.count) return
      if (left) this.player.toss(withCount(made, left))
      this.useIngredients()
      this.showResult()
    }
  }

  useIngredients () {
    for (const slot of range(1, 1 + this.window.side ** 2)) {
      const stack = this.slots[slot]
      this.slots[slot] = stack?.name.endsWith('_bucket') ? { name: 'bucket', count: 1 } : lessOne(stack)
    }
  }

  showResult () {
    const { side } = this.window
    if (!side) return
    const rows = range(0, side).map((row) => range(0, side).map((column) => this.slots[1 + row * side + column]?.name))
    this.slots[0] = this.serv.recipeFor(rows)
  }
}
