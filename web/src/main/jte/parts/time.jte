@import dev.lockstep.web.console.pages.Show
@param java.time.Instant at
@if(at != null)<time class="nowrap" datetime="${at.toString()}" title="${Show.time(at)}" data-relative>${Show.time(at)}</time>@endif
