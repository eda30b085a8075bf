// The windows whose slots have names, from the table that Python reads too, and what each offers.
const loadItem = require('prismarine-item')
const { rows: STATION_ROWS } = require('../../../game/data/stations.json')
const { rows: CUTS } = require('../../../game/data/stonecutting.json')
const { stack } = require('./senses/stacks')

const BY_MENU = new Map(STATION_ROWS.flatMap(([kind, menus, , slots]) => (
  menus.map((menu) => [`minecraft:${menu}`, { kind, slots }])
)))
/** The numbers of a window's properties. A table has three of each of the first three, one for each offer. */
const [NEEDED_LEVEL, HINT, HINT_LEVEL] = [0, 4, 7]
const [ANVIL_COST, BREWS_LEFT] = [0, 1]

const stationOf = (window) => BY_MENU.get(window.type)
/** Where in a window the slots of a name are. */
const placesOf = (window, name) => (stationOf(window)?.slots ?? []).flatMap((each, at) => each === name ? [at] : [])

/** Mineflayer's smithing table is that of before 1.20, with no slot for a template. */
function mendLayout (window) {
  const missing = (stationOf(window)?.slots.length ?? 0) - window.inventoryStart
  if (missing <= 0) return
  window.slots.unshift(...Array(missing).fill(null))
  for (const edge of ['inventoryStart', 'hotbarStart', 'inventoryEnd']) window[edge] += missing
}

/** What the server has said of the open window besides its slots. */
class StationView {
  properties = []
  trades = []
  experience = 0
  /** A stonecutter's recipes in the order of its buttons, which a server lists from 1.21.2. */
  recipes = undefined

  constructor (bot) {
    this.bot = bot
    this.Item = loadItem(bot.registry)
    const client = bot._client
    const whileOpen = (listener) => (packet) => packet.windowId === bot.currentWindow?.id && listener(packet)
    client.on('open_window', () => {
      Object.assign(this, { properties: [], trades: [], experience: 0 })
      if (bot.currentWindow) mendLayout(bot.currentWindow)
    })
    client.on('craft_progress_bar', whileOpen(({ property, value }) => { this.properties[property] = value }))
    client.on('trade_list', whileOpen(({ trades, experience }) => Object.assign(this, { trades, experience })))
    client.on('declare_recipes', ({ stoneCutterRecipes }) => { this.recipes = stoneCutterRecipes })
  }

  /** The fields of Python's `Window` that only some kinds have. */
  describe () {
    const window = this.bot.currentWindow
    const first = stack(this.bot, window.slots[0])
    switch (stationOf(window)?.kind) {
      case 'anvil': return { cost: this.properties[ANVIL_COST] }
      case 'brewing': return { fuel: this.properties[BREWS_LEFT] }
      case 'enchanting': return { offers: first ? this.enchantments(first) : [] }
      case 'stonecutter': return { offers: this.cuts(first?.item) }
      case 'merchant': return { offers: this.trades.map(this.trade, this), experience: this.experience }
      default: return {}
    }
  }

  enchantments (item) {
    return [0, 1, 2].flatMap((number) => {
      const [needs, hint, level] = [NEEDED_LEVEL, HINT, HINT_LEVEL].map((first) => this.properties[first + number])
      if (!(needs > 0 && level > 0)) return []
      const enchantments = [[this.bot.serverNames.enchantment?.[hint] ?? 'unknown', level]]
      const gives = { ...item, item: item.item === 'book' ? 'enchanted_book' : item.item, enchantments }
      return { number, gives, costs: [{ item: 'lapis_lazuli', count: number + 1 }], levels: number + 1, needs }
    })
  }

  cuts (stone) {
    const costs = [{ item: stone }]
    return this.shapesOf(stone).map(([item, count], number) => ({ number, gives: { item, count }, costs }))
  }

  shapesOf (stone) {
    const { items, itemsByName } = this.bot.registry
    if (!this.recipes) return (CUTS.find(([name]) => name === stone)?.[1] ?? []).filter(([item]) => item in itemsByName)
    return this.recipes.filter(({ input }) => input.ids?.includes(itemsByName[stone]?.id))
      .map(({ slotDisplay: { data } }) => [items[data.itemId ?? data]?.name ?? 'unknown', data.itemCount ?? 1])
  }

  /** Demand and a player's standing move the first price alone. */
  trade ({ inputItem1, inputItem2, outputItem, specialPrice, priceMultiplier, demand, xp, ...uses }, number) {
    const { items } = this.bot.registry
    const costs = [inputItem1, inputItem2].filter(Boolean)
      .map(({ itemId, itemCount }) => ({ item: items[itemId].name, count: itemCount }))
    const surcharge = Math.max(0, Math.floor(costs[0].count * demand * priceMultiplier)) + specialPrice
    costs[0].count = Math.min(Math.max(1, costs[0].count + surcharge), items[inputItem1.itemId].stackSize)
    const stock = uses.tradeDisabled ? 0 : Math.max(0, uses.maximumNbTradeUses - uses.nbTradeUses)
    return { number, gives: stack(this.bot, this.Item.fromNotch(outputItem)), costs, stock, experience: xp }
  }
}

module.exports = { StationView, placesOf, stationOf }
