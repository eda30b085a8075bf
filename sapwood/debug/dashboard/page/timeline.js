// What has happened, newest first, and the chain of causes behind a chosen line.

import { fetchCauses } from './api.js'
import { byId, clock, el, show, toSeconds } from './dom.js'

const KEPT = 3000
const SHOWN = 200
const FILTERS = {
  all: null,
  chat: ['chat', 'say'],
  percepts: ['percept'],
  reflexes: ['reflex', 'mode'],
  tasks: ['task', 'step'],
  model: ['model'],
  airi: ['airi']
}
let entries = []
let filter = 'all'
let picked = null

export const lastEntry = () => entries.at(-1)?.id ?? 0

const cost = ({ ticks, tokens }) => `${toSeconds(ticks).toFixed(1)} s · ${tokens} tokens`

function line (tag, entry) {
  const note = entry.kind === 'model' && entry.detail?.ticks !== undefined && el('small', '', cost(entry.detail))
  return el(tag, 'line', el('time', '', clock(entry.tick)), el('span', `tag ${entry.kind}`, entry.kind), el('span', 'text', entry.text, note))
}

async function explain (id) {
  picked = id
  draw()
  const chain = await fetchCauses(id)
  const links = chain.map((entry) => {
    const texts = ['prompt', 'answer', 'error'].filter((key) => entry.detail?.[key])
    const folds = texts.map((key) => {
      const fold = el('details', '', el('summary', '', key), el('pre', '', entry.detail[key]))
      fold.open = key !== 'prompt'
      return fold
    })
    return el('li', '', line('div', entry), ...folds)
  })
  byId('why').replaceChildren(links.length ? el('ol', 'chain', ...links) : el('p', 'empty', 'That is too long ago.'))
}

function draw () {
  const rows = entries.filter((entry) => FILTERS[filter]?.includes(entry.kind) ?? true).slice(-SHOWN).reverse()
  show(byId('timeline'), [filter, picked, rows[0]?.id, rows.length], () =>
    rows.map((entry) => {
      const row = line('button', entry)
      row.classList.toggle('picked', entry.id === picked)
      // The list may be redrawn between a press and its release, so a press is enough.
      row.onpointerdown = row.onclick = () => explain(entry.id)
      return row
    })
  )
  show(byId('filters'), filter, () =>
    Object.keys(FILTERS).map((name) => {
      const button = el('button', name === filter ? 'picked' : '', name)
      button.onclick = () => {
        filter = name
        draw()
      }
      return button
    })
  )
}

/** Live frames bring only what is new, and a recording's bring everything up to their tick. */
export function showTimeline (fresh, replace) {
  entries = replace ? fresh : [...entries, ...fresh].slice(-KEPT)
  draw()
}
