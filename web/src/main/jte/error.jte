@import dev.lockstep.web.console.pages.Visit
@param Visit visit
@param String title
@param String detail
@template.layout.page(visit = visit, title = title, content = @`
  <div class="card empty">
    <h1>${title}</h1>
    <p>${detail}</p>
    <p><a href="/console">Back to the console</a></p>
  </div>
`)
