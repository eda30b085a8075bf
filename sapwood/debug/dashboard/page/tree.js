// The tree as an outline. The active path and the plan are open; the rest folds away until it is clicked.

import { byId, el, show } from './dom.js'

const MARKS = { RUNNING: '●', SUCCESS: '✓', FAILURE: '✗', INVALID: '○' }
const FAMILIES = { selector: 'first that can', sequence: 'in order', parallel: 'side by side' }
const chosen = new Map()
let latest = []
let activeTip = ''

function grow (rows) {
  const path = []
  for (const [depth, family, kind, name, status, message] of rows) {
    const parent = path[depth - 1]
    const key = `${parent?.key ?? ''}/${parent?.children.length ?? 0} ${name}`
    path[depth] = { key, family, kind, name, status, message, children: [] }
    parent?.children.push(path[depth])
  }
  return path[0]
}

const size = (node) => node.children.reduce((sum, child) => sum + size(child), node.children.length)

function runningReflex (node) {
  if (node.status !== 'RUNNING') return null
  return node.kind === 'Reflex' ? node : node.children.map(runningReflex).find(Boolean)
}

function draw (node, inhibitor, held) {
  const waiting = node.kind === 'Reflex' && node.status !== 'RUNNING'
  const byDefault = byId('unfold').checked || node.status === 'RUNNING' || (held && !waiting && node.kind !== 'Routine')
  const open = node.children.length > 0 && (chosen.get(node.key) ?? byDefault)
  const status = waiting && !node.message ? 'INVALID' : node.status
  const row = el(
    'div', `node ${status.toLowerCase()}`,
    el('span', 'mark', MARKS[status]),
    el('span', 'name', node.name),
    el('span', 'kind', node.kind === 'Reflex' ? 'reflex' : FAMILIES[node.family]),
    node.children.length > 0 && !open && el('span', 'folded', `+${size(node)}`),
    inhibitor && el('span', 'inhibited', `inhibited by ${inhibitor.name}`),
    node.message && el('span', 'message', node.message)
  )
  row.title = `${node.kind}: ${node.status}`
  if (node.children.length) {
    row.classList.add('parent')
    row.onpointerdown = () => {
      chosen.set(node.key, !open)
      showTree(latest)
    }
  }
  if (!open) return row
  let winner = null
  const children = node.children.map((child) => {
    const drawn = draw(child, winner, held || Boolean(winner))
    if (node.family === 'selector') winner ??= runningReflex(child)
    return drawn
  })
  return el('div', '', row, el('div', `children ${node.status.toLowerCase()}`, ...children))
}

export function showTree (rows) {
  latest = rows
  const panel = byId('tree')
  if (!show(panel, [rows, [...chosen], byId('unfold').checked], () => [draw(grow(rows))])) return
  const tip = panel.querySelector('.children.running > .node.running')
  if (tip && tip.querySelector('.name').textContent !== activeTip) {
    activeTip = tip.querySelector('.name').textContent
    const top = tip.getBoundingClientRect().top - panel.getBoundingClientRect().top
    if (top < 0 || top > panel.clientHeight - 40) panel.scrollTop += top - panel.clientHeight / 2
  }
}

byId('unfold').onchange = () => {
  chosen.clear()
  showTree(latest)
}
