@import dev.lockstep.web.console.pages.Visit
@param Visit visit
@template.layout.page(visit = visit, title = "Overview", section = "Overview", content = @`
  <div class="heading"><h1>Overview</h1></div>
`)
