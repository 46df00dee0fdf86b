@import dev.lockstep.web.console.pages.Link
@param Link first
@param String after
@param String next
@if(after != null || next != null)
  <footer>
    <span>@if(after != null)<a href="${first.href()}">← Newest</a>@endif</span>
    <span>@if(next != null)<a rel="next" href="${first.and("after", next).href()}">Older →</a>@endif</span>
  </footer>
@endif
