@import dev.lockstep.web.console.pages.Show
@param java.time.Instant at
<span class="nowrap">${Show.time(at)}</span> <span class="muted nowrap">(<time datetime="${at.toString()}" data-relative></time>)</span>
