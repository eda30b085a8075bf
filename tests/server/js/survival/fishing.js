// A rod. Its bobber lands where the line of sight meets water, and a cod bites sooner than any would in the game.
const { Vec3 } = require('vec3')

const [BITES_AT, ESCAPES_AT] = [50, 80]

exports.player = (player, serv) => {
  player.useRod = (water) => {
    const { bobber } = player
    if (!serv.things.delete(bobber?.id)) {
      const position = water ?? player.eyes().plus(player.gaze())
      const cast = { name: 'fishing_bobber', world: player.world, position, data: player.id, born: serv.tickCount }
      player.bobber = serv.addThing({ ...cast, afloat: Boolean(water) })
      return
    }
    const age = serv.tickCount - bobber.born
    if (!bobber.afloat || age < BITES_AT || age >= ESCAPES_AT) return
    serv.dropStack(player.world, player.eyes(), { name: 'cod', count: 1 }, { delay: 0, velocity: new Vec3(0, 0, 0) })
    player.wearOut()
  }
}

exports.tick = (serv) => {
  for (const player of serv.players) {
    const bobber = serv.things.get(player.bobber?.id)
    if (bobber && player.held()?.name !== 'fishing_rod') serv.things.delete(bobber.id)
    if (bobber?.afloat && serv.tickCount - bobber.born === BITES_AT) serv.sound(bobber, 'entity.fishing_bobber.splash')
  }
}
