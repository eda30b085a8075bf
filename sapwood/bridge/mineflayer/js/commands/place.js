const { Failure, until } = require('../script')
const { vec } = require('../wire')
const { feetCell } = require('./move')

const YAWS = { north: 0, west: Math.PI / 2, south: Math.PI, east: -Math.PI / 2 }
const PITCHES = { up: Math.PI / 2, down: -Math.PI / 2 }
const JUMP_TICKS = 30
const HEAD_TICKS = 3

function* place (bot, wire, { at: cell, looking, click }) {
  const at = vec(cell)
  const item = bot.heldItem
  if (!item) throw new Failure('missing_item', 'the hand is empty')
  const before = bot.world.getBlockStateId(at)
  const block = bot.registry.blocksByName[item.name]
  const pillaring = block?.boundingBox === 'block' && feetCell(bot).equals(at)

  // Pistons and the like go by the head, which the server turns a tick after the body.
  for (let ticks = 0; ticks < (looking ? HEAD_TICKS : 0); ticks++) {
    wire.turn(YAWS[looking] ?? bot.entity.yaw, PITCHES[looking] ?? 0)
    yield
  }
  if (!looking) wire.lookAt(vec(click.point))
  if (pillaring) yield* jumpClear(bot, at)
  else if (!looking) yield* wire.turning()

  let placed = false
  const watch = (_, now) => { placed ||= Boolean(now?.position.equals(at)) && now.stateId !== before }
  bot.on('blockUpdate', watch)
  try {
    wire.clickBlock(click)
    // The feet need the block before a distant server can confirm it. The answer overwrites this guess.
    if (pillaring) guess(bot, at, block.defaultState)
    yield* wire.acknowledgement()
  } finally {
    bot.off('blockUpdate', watch)
  }
  if (!placed) {
    if (pillaring) guess(bot, at, before)
    if (isOccupied(bot, at)) throw new Failure('blocked', 'someone is in the way')
    throw new Failure('refused', `the server did not place the ${item.name}`)
  }
  if (pillaring) yield* until(() => bot.entity.onGround, JUMP_TICKS)
}

function* jumpClear (bot, at) {
  try {
    for (let ticks = 0; bot.entity.position.y < at.y + 1; ticks++) {
      if (ticks === JUMP_TICKS) throw new Failure('blocked', 'there is no room to jump')
      bot.setControlState('jump', true)
      yield
    }
  } finally {
    bot.setControlState('jump', false)
  }
}

/** Change a block for the physics alone: no event tells the senses. */
function guess (bot, at, state) {
  bot.world.getColumnAt(at).setBlockStateId(vec([at.x & 15, at.y, at.z & 15]), state)
}

function isOccupied (bot, at) {
  return Object.values(bot.entities).some(({ name, position, width, height }) => {
    const { x, y, z } = at.offset(0.5, 0, 0.5).minus(position)
    return name !== 'item' && Math.max(Math.abs(x), Math.abs(z)) < 0.5 + width / 2 && y > -1 && y < height
  })
}

module.exports = { place }
