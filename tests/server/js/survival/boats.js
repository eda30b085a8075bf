// Boats. The client of whoever sits in one says where it goes, and a move into a block is undone.
const { Vec3 } = require('vec3')

const SEAT = -0.4125
const FASTEST = 0.45
const BREAKS_AT = 40

exports.server = (serv) => {
  serv.launch = (player, slot, water) => {
    const item = player.slots[slot].name
    const name = item in serv.registry.entitiesByName ? item : 'boat'
    const boat = serv.addThing({ name, item, world: player.world, position: water, damage: 0, struckAt: 0 })
    boat.yaw = player.yaw
    player.useUp(slot)
  }
}

exports.player = (player, serv) => {
  const client = player._client
  const seat = (boat, passengers) => serv.tellWatchers(boat, 'set_passengers', { entityId: boat.id, passengers })

  player.getOut = () => {
    const { boat } = player
    if (!boat) return
    player.boat = null
    seat(boat, [])
    player.sendSelfPosition(boat.position.offset(0, boat.height, 0))
  }
  function strike (target) {
    const boat = serv.things.get(target)
    if (!boat?.item) return
    boat.damage = Math.max(0, boat.damage - (serv.tickCount - boat.struckAt)) + 10
    boat.struckAt = serv.tickCount
    serv.show(boat, 'hurtdir', 'int', -(boat.shown?.hurtdir.value ?? 1))
    if (boat.damage <= BREAKS_AT) return
    serv.things.delete(boat.id)
    serv.dropStack(boat.world, boat.position, { name: boat.item, count: 1 })
  }
  client.on('attack', ({ entityId }) => strike(entityId))
  client.on('use_entity', ({ target, mouse }) => {
    const boat = serv.things.get(target)
    if (mouse === 1) return strike(target)
    if (!boat?.item || player.sneaking) return
    player.boat = boat
    seat(boat, [player.id])
  })
  client.on('vehicle_move', ({ x, y, z, yaw }) => {
    const { boat } = player
    if (!boat) return
    const position = new Vec3(x, y, z)
    if (position.xzDistanceTo(boat.position) > FASTEST || boat.world.obstruction(position, boat.width, boat.height)) {
      return client.write('vehicle_move', { ...boat.position, yaw: boat.yaw, pitch: 0 })
    }
    Object.assign(boat, { position, yaw })
    player.position = position.offset(0, SEAT, 0)
  })
}

exports.tick = (serv) => {
  for (const player of serv.players) if (player.sneaking) player.getOut()
}
