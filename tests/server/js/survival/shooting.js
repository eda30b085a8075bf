// Bows, snowballs and pearls. A missile flies by the game's drag and gravity, without its scatter.
const RELEASE = 5
const DRAG = 0.99
const MARGIN = 0.3
const PROBES = 12
const LIFETIME = 200
const THROWN = /^(snowball|egg|ender_pearl)$/

exports.player = (player, serv) => {
  let drawnAt = null
  const launch = (name, speed, gravity) => {
    const [position, velocity] = [player.eyes().offset(0, -0.1, 0), player.gaze().scale(speed)]
    serv.addThing({ name, world: player.world, position, velocity, gravity, shooter: player, born: serv.tickCount })
  }
  const quiver = () => player.slots.findIndex((stack) => stack?.name === 'arrow')

  player._client.on('use_item', ({ hand }) => {
    const name = hand === 1 || hand === 'off_hand' ? undefined : player.held()?.name
    if (name === 'bow' && quiver() >= 0) drawnAt = serv.tickCount
    if (!THROWN.test(name)) return
    launch(name, 1.5, 0.03)
    player.useUp(player.handSlot())
  })
  player._client.on('held_item_slot', () => { drawnAt = null })
  player._client.on('block_dig', ({ status }) => {
    if (status !== RELEASE || drawnAt === null) return
    const drawn = (serv.tickCount - drawnAt) / 20
    const power = Math.min(1, (drawn * drawn + 2 * drawn) / 3)
    drawnAt = null
    if (power < 0.1 || quiver() < 0) return
    player.shots = [...player.shots ?? [], power]
    launch('arrow', 3 * power, 0.05)
    player.useUp(quiver())
    player.wearOut()
  })
}

exports.tick = (serv) => {
  for (const missile of serv.things.values()) {
    if (!missile.shooter) continue
    if (!fly(serv, missile) || serv.tickCount > missile.born + LIFETIME) serv.things.delete(missile.id)
  }
}

/** Returns whether it is still in the air. */
function fly (serv, missile) {
  const { name, shooter, velocity, world } = missile
  for (let probe = 0; probe < PROBES; probe++) {
    const ahead = missile.position.plus(velocity.scaled(1 / PROBES))
    const victim = [...serv.things.values()].find((thing) => thing.health && thing !== shooter && holds(thing, ahead))
    if (victim || world.block(ahead.floored()).boundingBox === 'block') {
      if (victim && name === 'arrow') serv.hurt(victim, Math.ceil(2 * velocity.norm()), 'arrow', shooter)
      if (name === 'ender_pearl') shooter.sendSelfPosition(missile.position)
      return false
    }
    missile.position = ahead
  }
  velocity.scale(DRAG).translate(0, -missile.gravity, 0)
  return true
}

function holds ({ position, width = 0.6, height = 1.8 }, point) {
  const { x, y, z } = point.minus(position)
  return Math.max(Math.abs(x), Math.abs(z)) < width / 2 + MARGIN && y > -MARGIN && y < height + MARGIN
}
