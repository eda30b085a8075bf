// Stacks on the ground: they fall, and after a delay go to a player who touches them and has room.
const { Vec3 } = require('vec3')
const { drift } = require('./falling')
const { toPacket } = require('./stacks')

const GRAVITY = 0.04
const LIFETIME = 6000

exports.server = (serv) => {
  serv.dropStack = (world, position, stack, { delay = 10, velocity = new Vec3(0, 0, 0) } = {}) => {
    const drop = serv.addThing({ name: 'item', world, position, velocity, stack, delay, born: serv.tickCount })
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
    for (const player of serv.players) if (age > drop.delay && touches(player, drop)) collect(serv, player, drop)
    if (age > LIFETIME) serv.things.delete(drop.id)
  }
}

function touches (player, drop) {
  const { x, y, z } = drop.position.minus(player.position)
  const near = Math.max(Math.abs(x), Math.abs(z)) < 1.425 && y > -0.75 && y < 2.3
  return near && player.seen.has(drop.id) && player.health > 0
}

function collect (serv, player, drop) {
  const left = player.receive(drop.stack)
  const taken = drop.stack.count - left
  if (!taken) return
  const pickup = { collectedEntityId: drop.id, collectorEntityId: player.id, pickupItemCount: taken }
  serv.tellWatchers(drop, 'collect', pickup)
  drop.stack = { ...drop.stack, count: left }
  if (left) serv.show(drop, 'item', 'item_stack', toPacket(serv, drop.stack))
  else serv.things.delete(drop.id)
}
