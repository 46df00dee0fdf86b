@import dev.lockstep.web.console.pages.Visit
@import gg.jte.Content
@param Visit visit
@param String from = null
@param int seconds = 3
@param boolean on = true
@param Content content
<%-- The part of a page that refreshes itself. Fields belong outside it, or in a dialog: an open one holds refreshes back. --%>
@if(on)
  <div id="live" class="stack" data-live hx-get="${from == null ? visit.address() : from}" hx-trigger="every ${seconds}s" hx-select="#live" hx-swap="outerHTML">${content}</div>
@else
  <div id="live" class="stack">${content}</div>
@endif
