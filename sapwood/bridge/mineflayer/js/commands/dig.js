const { Failure, until } = require('../script')
const { enchantments } = require('../senses/stacks')
const { vec } = require('../wire')
const { WATER } = require('./move')

const TICK_MS = 50
const TICKS_A_SWING = 5
// A server that lags counts fewer ticks than the client did, and finishes the dig by itself.
const LAG_TICKS = 10

function* dig (bot, wire, { click }) {
  const at = vec(click.block)
  const block = bot.blockAt(at)
  if (!block || block.name.endsWith('air')) throw new Failure('no_target', 'there is no block there')
  if (!block.diggable) throw new Failure('refused', `${block.name} cannot be broken`)

  let broken = false
  const watch = (_, now) => { broken ||= Boolean(now?.position.equals(at)) && now.type !== block.type }
  let digging = false
  bot.on('blockUpdate', watch)
  try {
    wire.lookAt(vec(click.point))
    wire.dig('start', click)
    bot.swingArm()
    digging = digTime(bot, block) > 0
    let ticks = 0
    // The rate is taken anew each tick, as it changes on landing or surfacing.
    for (let progress = 0; digging && !broken && progress < 0.9999; progress += TICK_MS / digTime(bot, block)) {
      yield
      if (++ticks % TICKS_A_SWING === 0) bot.swingArm()
    }
    if (digging) wire.dig('finish', click)
    digging = false
    yield* wire.acknowledgement()
    if (!(yield* until(() => broken, LAG_TICKS + ticks / 2))) {
      throw new Failure('refused', `the server kept the ${block.name}`)
    }
  } finally {
    bot.off('blockUpdate', watch)
    if (digging) wire.dig('abort', click)
  }
}

/** Mineflayer's own `digTime` throws on an enchanted tool, whose enchantments it reads in an older form. */
function digTime (bot, block) {
  const { position, eyeHeight, onGround, effects } = bot.entity
  const helmet = bot.inventory.slots[bot.getEquipmentDestSlot('head')]
  const levels = [bot.heldItem, helmet].filter(Boolean)
    .flatMap((item) => enchantments(bot, item))
    .map(([name, lvl]) => ({ name, lvl }))
  const atEyes = bot.blockAt(position.offset(0, eyeHeight, 0))
  const submerged = Boolean(WATER.test(atEyes?.name) || atEyes?.isWaterlogged)
  const creative = bot.game.gameMode === 'creative'
  return block.digTime(bot.heldItem?.type, creative, submerged, !onGround, levels, effects)
}

module.exports = { dig }
