// The item components that minecraft-data 3.119 lays out otherwise than the game sends them.
const minecraftData = require('minecraft-data')

/** Each is the first and last version that it holds for, and a change to the layouts by component. */
const CORRECTIONS = [
  ['1.21', '1.21.1', (layouts) => { fieldsOf(layouts.potion_contents).splice(3) }], // No custom name yet.
  ['1.21.3', '1.21.3', (layouts) => { layouts.custom_model_data = 'varint' }],
  ['1.21.9', '26.1', (layouts) => {
    const [, { type: bee }] = fieldsOf(layouts.bees)[0].type
    fieldsOf(bee).unshift({ name: 'entityType', type: 'varint' })
  }],
  ['26.1', '26.1', (layouts) => {
    // These could once be a registry entry's name, and no longer begin with a flag that says so.
    for (const name of ['instrument', 'jukebox_playable', 'provides_trim_material']) {
      layouts[name] = fieldsOf(layouts[name])[1].type[1].fields.true
    }
    for (const name of ['damage_type', 'chicken/variant', 'chicken/sound_variant', 'zombie_nautilus/variant']) {
      layouts[name] = 'varint'
    }
    // These were a tag's name, and are now a tag or a list.
    layouts.damage_resistant = layouts.provides_banner_patterns = 'IDSet'
    fieldsOf(layouts.blocks_attacks).find(({ name }) => name === 'bypassedBy').type = ['option', 'IDSet']
  }]
]

const fieldsOf = ([, fields]) => fields
const corrected = new WeakSet()

/** Call it before the version is first played, which is when its packets are compiled. */
function correctLayouts (release) {
  const { version, protocol } = minecraftData(release)
  if (corrected.has(protocol)) return
  corrected.add(protocol)
  const layouts = fieldsOf(protocol.types.SlotComponent)[1].type[1].fields
  for (const [first, last, correct] of CORRECTIONS) {
    if (version['>='](first) && version['<='](last)) correct(layouts)
  }
}

module.exports = { correctLayouts }
