// A wolf is tamed by its second bone, and sits. Its owner's click has it stand, or sit again.
const [SITTING, TAMED] = [0x01, 0x04]

exports.player = (player, serv) => {
  player._client.on('use_entity', ({ target, mouse }) => {
    const wolf = serv.things.get(target)
    if (mouse === 1 || wolf?.name !== 'wolf') return
    if (wolf.owner === player.uuid) return serv.show(wolf, 'flags', 'byte', wolf.shown.flags.value ^ SITTING)
    if (wolf.owner || player.held()?.name !== 'bone') return
    player.useUp()
    wolf.bones = (wolf.bones ?? 0) + 1
    if (wolf.bones < 2) return
    wolf.owner = player.uuid
    serv.show(wolf, 'owneruuid', 'optional_uuid', player.uuid)
    serv.show(wolf, 'flags', 'byte', TAMED | SITTING)
  })
}
