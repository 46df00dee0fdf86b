@import dev.lockstep.web.console.pages.Visit
@import gg.jte.Content
@param Visit visit
@param String title
@param String section = ""
@param Content head = null
@param boolean wide = false
@param Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyEnabled":false,"attributesToSettle":[]}'>
  <title>${title} · Lockstep</title>
  <link rel="icon" href="${visit.asset("logo.svg")}">
  <link rel="stylesheet" href="${visit.asset("base.css")}">
  <link rel="stylesheet" href="${visit.asset("parts.css")}">
  <link rel="stylesheet" href="${visit.asset("operating.css")}">
  <script defer src="/webjars/htmx.org/2.0.10/dist/htmx.min.js"></script>
  <script defer src="${visit.asset("console.js")}"></script>
  ${head}
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="top">
  <a class="brand" href="/console"><img src="${visit.asset("logo.svg")}" alt="" width="22" height="22">Lockstep</a>
  <nav aria-label="Sections">
    @if(visit.reads())
      @template.layout.tab(href = "/console", label = "Overview", section = section)
      @template.layout.tab(href = "/console/instances", label = "Instances", section = section)
      @template.layout.tab(href = "/console/faults", label = "Faults", section = section)
      @template.layout.tab(href = "/console/dead-letters", label = "Dead letters", section = section)
    @endif
    @template.layout.tab(href = "/console/tasks", label = "My tasks", section = section)
    @if(visit.reads())
      @template.layout.tab(href = "/console/workflows", label = "Workflows", section = section)
    @endif
  </nav>
  <span class="user" title="You are logged in as ${visit.user()}">${visit.user()}</span>
</header>
<p id="offline" class="note warn" role="status" hidden>The server is not answering, so this page may be out of date.</p>
<main id="main" tabindex="-1" class="${wide ? "wide" : null}">
  @if(visit.notice() != null)<p class="note ok" role="status">${visit.notice()}</p>@endif
  ${content}
</main>
</body>
</html>
