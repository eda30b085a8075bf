// Stacks on the ground: they fall, and after a delay go to a player who touches them and has room.
const { Vec3 } = require('vec3')
const { drift } = require('./falling')
const { toPacket } = require('./stacks')

const GRAVITY = 0.04
const LIFETIME = 6000

exports.server = (serv) => {
  serv.dropStack = (world, position, stack, { delay = 10, velocity = new Vec3(0, 0, 0) } = {}) => {
    const born = serv.tickCount
    const drop = serv.addThing({ name: 'item', world, position, velocity, stack, width: 0.25, height: 0.25, born, delay })
    serv.show(drop, 'item', 'item_stack', toPacket(serv, stack))
  }
}

exports.player = (player, serv) => {
  player.toss = (stack) => {
    const velocity = player.gaze().scale(0.3).translate(0, 0.1, 0)
    serv.dropStack(player.world, player.eyes().offset(0, -0.3, 0), stack, { delay: 40, velocity })
  }
}

exports.tick = (serv) => {
  for (const drop of serv.things.values()) {
    if (drop.name !== 'item') continue
    const age = serv.tickCount - drop.born
    drift(drop, GRAVITY)
    if (age > LIFETIME) serv.things.delete(drop.id)
    else if (age > drop.delay) for (const player of serv.players) if (touches(player, drop)) collect(serv, player, drop)
  }
}

function touches (player, drop) {
  const { x, y, z } = drop.position.minus(player.position)
  return player.seen.has(drop.id) && player.health > 0 && Math.max(Math.abs(x), Math.abs(z)) < 1.425 && y > -0.75 && y < 2.3
}

function collect (serv, player, drop) {
  const left = player.receive(drop.stack)
  const taken = drop.stack.count - left
  if (!taken) return
  serv.tellWatchers(drop, 'collect', { collectedEntityId: drop.id, collectorEntityId: player.id, pickupItemCount: taken })
  drop.stack = { ...drop.stack, count: left }
  if (left) serv.show(drop, 'item', 'item_stack', toPacket(serv, drop.stack))
  else serv.things.delete(drop.id)
}
