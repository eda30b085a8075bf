// A villager's window. Every villager is a farmer with the same offers, and a stock of its own that never comes back.
const { add, limit, range, toPacket, withCount } = require('./stacks')

const STOCK = 4
const CARRIED = range(9, 45)
/** `price` is what is really asked, where demand and a discount have moved the first cost. */
const TRADES = [
  { costs: [['wheat', 20]], gives: { name: 'emerald', count: 1 } },
  { costs: [['emerald', 2], ['book', 1]], gives: { name: 'bread', count: 6 } },
  { costs: [['carrot', 22]], gives: { name: 'emerald', count: 1 }, demand: 4, specialPrice: -1, price: 25 }
]

const due = ({ costs, price }) => costs.map(([name, count], index) => [name, (!index && price) || count])

function listed (serv, { costs, gives, demand = 0, specialPrice = 0 }, uses) {
  const [inputItem1, inputItem2] = costs.map(([name, itemCount]) => (
    { itemId: serv.registry.itemsByName[name].id, itemCount, addedComponentCount: 0, components: [] }
  ))
  return {
    ...{ inputItem1, inputItem2, outputItem: toPacket(serv, gives), xp: 1 },
    ...{ tradeDisabled: uses >= STOCK, nbTradeUses: uses, maximumNbTradeUses: STOCK },
    ...{ specialPrice, priceMultiplier: 0.05, demand }
  }
}

exports.MERCHANT = {
  type: 'merchant',
  size: 3,
  /** The offers are sent this once. The game's client counts the stock down for itself. */
  opened (window, player, serv) {
    const uses = player.trader.uses ??= TRADES.map(() => 0)
    Object.assign(window, { uses, serv })
    const trades = TRADES.map((trade, number) => listed(serv, trade, uses[number]))
    const experience = uses.reduce((sum, each) => sum + each)
    player._client.write('trade_list', { windowId: window.id, trades, villagerLevel: 1, experience })
  },
  /** Choosing a trade hands back what was paid, and moves in as much of the new price as fits. */
  button (window, number, { slots }) {
    const { own, serv } = window
    window.chosen = number
    for (const index of [0, 1]) own[index] &&= withCount(own[index], add(serv, slots, CARRIED, own[index]))
    TRADES[number].costs.forEach(([name], index) => {
      for (const slot of CARRIED.filter((each) => slots[each]?.name === name)) {
        const moved = Math.min(slots[slot].count, limit(serv, slots[slot]) - (own[index]?.count ?? 0))
        own[index] = { name, count: (own[index]?.count ?? 0) + moved }
        slots[slot] = withCount(slots[slot], slots[slot].count - moved)
      }
    })
  },
  product ({ own, uses, chosen = 0 }) {
    const isPaid = due(TRADES[chosen]).every(([name, count], at) => own[at]?.name === name && own[at].count >= count)
    return isPaid && uses[chosen] < STOCK ? { ...TRADES[chosen].gives } : null
  },
  took ({ own, uses, chosen = 0 }) {
    uses[chosen]++
    due(TRADES[chosen]).forEach(([, count], at) => { own[at] = withCount(own[at], own[at].count - count) })
  }
}
