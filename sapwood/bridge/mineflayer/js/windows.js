// Keeps the inventory and the open window equal to the server's, and knows when they are not.
const loadItem = require('prismarine-item')
const { Failure } = require('./script')
const { windowKind } = require('./senses/self')

// A click that quotes a wrong state makes the server send the whole window.
const STALE_STATE = -1
/** The end of a drag that never began. */
const IDLE_CLICK = { slot: -999, mouseButton: 2, mode: 5 }
/** Before 1.21.2 the cursor is a slot of this window, as a signed or an unsigned byte. */
const CURSOR_WINDOWS = [-1, 255]

class Windows {
  /** Whether a script of clicks is running. Meanwhile items are in no slot. */
  clicking = false
  /** Whether a window has opened and its slots have yet to come. */
  filling = false
  /** Whether a whole window has come that could not be read, and so shows as empty. */
  blank = false
  recovering = false
  /** The answer after which the server has sent what was asked for. */
  refreshedAt = 0
  stateIds = new Map()
  updates = 0

  constructor (bot, wire) {
    this.bot = bot
    this.wire = wire
    const client = bot._client
    const Item = loadItem(bot.registry)
    const hold = (item) => { this.current.selectedItem = Item.fromNotch(item) }

    client.on('open_window', ({ windowId }) => {
      this.filling = Boolean(bot.currentWindow)
      // The server sends the inventory's changes to the open window, even if that is of a kind unknown here.
      if (!bot.currentWindow) client.write('close_window', { windowId })
    })
    client.on('window_items', (packet) => this.filled(packet))
    client.on('set_slot', ({ windowId, stateId, item }) => {
      if (CURSOR_WINDOWS.includes(windowId)) return hold(item)
      this.stateIds.set(windowId, stateId)
      this.updates++
    })
    client.on('set_cursor_item', ({ contents }) => hold(contents))
    // Mineflayer keeps the carried slots in the open window, and loses them when the server closes it.
    client.prependListener('close_window', () => this.close())
    for (const packet of ['login', 'respawn']) {
      client.on(packet, () => {
        bot.currentWindow = null
        this.filling = this.blank = false
      })
    }
  }

  get current () {
    return this.bot.currentWindow ?? this.bot.inventory
  }

  /** Whether every slot is as the server last said. */
  get known () {
    return !this.filling && !this.blank && !this.recovering && this.wire.answered >= this.refreshedAt
  }

  get whole () {
    return this.known && !this.clicking
  }

  filled ({ windowId, stateId, items, blank = false }) {
    this.stateIds.set(windowId, stateId)
    this.updates++
    const window = this.current
    this.blank = blank || (this.blank && windowId !== window.id)
    if (windowId !== window.id || window === this.bot.inventory) return
    // Mineflayer has the carried slots in the wrong place in a lectern's window, a horse's and a few more.
    const misread = items.length !== window.slots.length || window.type === 'minecraft:crafter_3x3'
    if (misread && windowKind(window) === 'other') this.close({ refresh: true })
    this.filling = false
  }

  click (click, { stateId = STALE_STATE, emptied = [] } = {}) {
    const nothing = this.bot.registry.version['<']('1.21.5') ? { itemCount: 0 } : undefined
    const changedSlots = emptied.map((location) => ({ location, item: nothing }))
    const windowId = this.current.id
    this.bot._client.write('window_click', { windowId, stateId, changedSlots, cursorItem: nothing, ...click })
  }

  close ({ refresh = !this.known } = {}) {
    if (!this.bot.currentWindow) return
    if (refresh) return this.putBack()
    this.bot.closeWindow(this.bot.currentWindow)
  }

  /** Closing a window makes the server give back what is on the cursor and the crafting grid. */
  putBack () {
    this.bot.closeWindow(this.current)
    this.filling = false
    this.click(IDLE_CLICK)
    this.refreshedAt = this.wire.ask()
  }

  /**
   * Get a blank window's slots. A click that quotes the right state and says that all are empty makes the server
   * correct each in a packet of its own, where an item that cannot be read hides no other.
   */
  * recover () {
    this.recovering = true
    try {
      let before
      do {
        yield* this.wire.roundTrip() // Whatever is on its way would make the state stale.
        const { id, slots } = this.current
        this.blank = false
        before = this.updates
        this.click(IDLE_CLICK, { stateId: this.stateIds.get(id), emptied: [...slots.keys()] })
        yield* this.wire.roundTrip()
      } while (this.blank)
      if (this.updates === before) throw new Failure('refused', 'the server did not send the slots')
    } catch (error) {
      this.blank = true
      throw error
    } finally {
      this.recovering = false
    }
  }
}

module.exports = { Windows }
