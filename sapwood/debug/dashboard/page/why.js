// A line of the timeline, and the chain of causes behind it.

import { complain, fetchCauses } from './api.js'
import { button, byId, clock, el, hint, set, toSeconds } from './dom.js'

let asked = 0

const counted = (count, what) => `${count} ${what}${count === 1 ? '' : 's'}`

function cost ({ ticks, tokens, requests, error }) {
  const parts = [
    ticks !== undefined && `${toSeconds(ticks).toFixed(1)} s`,
    tokens !== undefined && counted(tokens, 'token'),
    (requests > 1 || (error && requests > 0)) && counted(requests, 'request'),
    error
  ]
  return parts.filter(Boolean).join(' · ')
}

/** What goes in an entry's line. */
export function lineParts ({ tick, kind, text, detail }) {
  const note = detail && (kind === 'model' ? cost(detail) : detail.why)
  return [el('time', '', clock(tick)), el('span', `tag ${kind}`, kind), el('span', 'text', text, note && el('small', '', note))]
}

function enlarge (title, text) {
  byId('enlarged-title').textContent = title
  byId('enlarged-text').textContent = text
  byId('enlarged').showModal()
  byId('enlarged-text').scrollTop = 0
}

/** A model call's prompt, each of its requests if it needed more than one or was cut short, and its answer. */
function texts (detail) {
  const requests = Object.keys(detail).filter((key) => /^request \d+$/.test(key))
  return ['prompt', ...requests, 'answer'].filter((key) => detail[key]).map((key) => {
    const larger = set(button('', () => enlarge(key, detail[key]), 'Enlarge'), { ariaLabel: `Enlarge the ${key}` })
    return el('div', 'text-fold', set(el('details', '', el('summary', '', key), el('pre', '', detail[key])), { open: key !== 'prompt' }), larger)
  })
}

export async function explain (id) {
  const turn = ++asked
  try {
    const chain = await fetchCauses(id)
    if (turn !== asked) return
    const links = chain.map((entry) => el('li', '', el('div', 'line', ...lineParts(entry)), ...texts(entry.detail ?? {})))
    const unexplained = chain.length === 1 && chain[0].kind === 'reflex' && !chain[0].detail?.why
    byId('why').replaceChildren(links.length ? el('ol', 'chain', ...links) : hint('That is too long ago.'))
    if (unexplained) byId('why').append(hint('This reflex gives no reason. Its why= would be shown here.'))
  } catch (error) {
    complain(error.message)
  }
}

export const clearWhy = () => byId('why').replaceChildren(hint('Pick a line of the timeline to see what led to it.'))

clearWhy()
