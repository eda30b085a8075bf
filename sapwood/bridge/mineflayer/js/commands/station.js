// Working a station other than by its slots: choosing an offer, and typing a name.
const { Failure, until } = require('../script')
const { stack } = require('../senses/stacks')
const { placesOf, stationOf } = require('../stations')

const EFFECT_TICKS = 6

const output = (bot, window) => stack(bot, window.slots[placesOf(window, 'output')[0]])

function* select (bot, wire, { offer: number }) {
  const window = bot.currentWindow
  const offer = window && wire.station.describe().offers?.find((each) => each.number === number)
  if (!offer) throw new Failure('no_target', `there is no offer ${number}`)
  if (stationOf(window).kind === 'merchant') bot._client.write('select_trade', { slot: number })
  else bot._client.write('enchant_item', { windowId: window.id, enchantment: number })
  yield* wire.roundTrip()
  // Pumpkin shows a table's item as it was until that is taken out, but withdraws its offers as any server does.
  const taken = () => placesOf(window, 'output').length
    ? output(bot, window)?.item === offer.gives.item
    : bot.currentWindow === window && !wire.station.describe().offers.length
  if (!(yield* until(taken, EFFECT_TICKS))) throw new Failure('refused', 'the offer was not paid for')
}

function* inscribe (bot, wire, { name }) {
  const window = bot.currentWindow
  if (!window || stationOf(window)?.kind !== 'anvil') throw new Failure('no_target', 'no anvil is open')
  yield* typeName(bot, wire, name)
  const named = () => output(bot, window) && (output(bot, window).name ?? null) === name
  if (!(yield* until(named, EFFECT_TICKS))) throw new Failure('refused', 'the anvil makes nothing of that name')
}

function* typeName (bot, wire, name) {
  bot._client.write('name_item', { name: name ?? '' })
  yield* wire.roundTrip()
}

module.exports = { inscribe, select, typeName }
