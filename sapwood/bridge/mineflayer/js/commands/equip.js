const { clicking } = require('../clicks')
const { Failure } = require('../script')
const { WORN_SLOTS } = require('../senses/self')
const { isLike, isSpecial, stack } = require('../senses/stacks')

function* equip (bot, wire, { item, slot: place = 'hand', like }) {
  const placeSlot = () => WORN_SLOTS[place] ?? bot.inventory.hotbarStart + bot.quickBarSlot

  yield* clicking(bot, wire, function* (clicks) {
    const source = item ? choose(bot, clicks, item, like, placeSlot()) : emptySlot(clicks, placeSlot())
    if (source === placeSlot()) return
    if (place === 'hand') bringToHand(bot, clicks, source)
    else clicks.swap(source, placeSlot())
    yield* clicks.send()
  })

  if ((stack(bot, bot.inventory.slots[placeSlot()])?.item ?? null) !== item) {
    throw new Failure('refused', `${item ?? 'nothing'} does not go in the ${place} slot`)
  }
}

/** The most worn of the plain ones, or else of the special ones, or of those that are `like` a stack. */
function choose (bot, clicks, item, like, preferred) {
  const [best] = clicks.holding(item, [preferred, ...clicks.carried, ...Object.values(WORN_SLOTS)])
    .map((slot) => ({ slot, ...stack(bot, clicks.slots[slot]) }))
    .filter((held) => !like || isLike(held, like))
    .sort((a, b) => isSpecial(a) - isSpecial(b) || (b.wear ?? 0) - (a.wear ?? 0))
  if (!best) throw new Failure('missing_item', `no ${like ? 'such ' : ''}${item} is held`)
  return best.slot
}

function emptySlot (clicks, preferred) {
  const slot = [preferred, ...clicks.carried].find((slot) => !clicks.slots[slot])
  if (slot === undefined) throw new Failure('no_room', 'the inventory is full')
  return slot
}

function bringToHand (bot, clicks, source) {
  const hotbar = clicks.carried.slice(0, 9)
  if (hotbar.includes(source)) return bot.setQuickBarSlot(hotbar.indexOf(source))
  const free = hotbar.findIndex((slot) => !clicks.slots[slot])
  if (free >= 0) bot.setQuickBarSlot(free)
  clicks.swap(source, hotbar[bot.quickBarSlot])
}

module.exports = { equip }
