@import dev.lockstep.runtime.definitions.Workflow
@import dev.lockstep.web.console.pages.Link
@import dev.lockstep.web.console.pages.Show
@import dev.lockstep.web.console.pages.Visit
@import dev.lockstep.web.console.workflows.Difference
@import dev.lockstep.web.console.workflows.Difference.Kind
@import java.util.List
@param Visit visit
@param Workflow workflow
@param int from
@param int to
@param List<Difference.Line> lines
@template.layout.page(visit = visit, title = "Changes to " + workflow.name(), section = "Workflows", head = @`
  <link rel="stylesheet" href="${visit.asset("workflows.css")}">
`, content = @`
  <div class="heading">
    <h1><a href="${Link.to("workflows", workflow.name()).href()}">${workflow.name()}</a>: version ${from} to ${to}</h1>
    @template.workflows.compare(workflow = workflow, from = from, to = to)
  </div>
  @if(lines.isEmpty())
    <div class="card empty"><h2>No difference</h2><p>The two versions have the same text.</p></div>
  @else
    <section class="card definition">
      <header>
        <h2>Changes</h2>
        <div class="row">
          <span class="badge ok">${Show.count(lines.stream().filter(line -> line.kind() == Kind.ADDED).count(), "line")} added</span>
          <span class="badge bad">${Show.count(lines.stream().filter(line -> line.kind() == Kind.REMOVED).count(), "line")} removed</span>
        </div>
      </header>
      <table class="difference mono">
        @for(var line : lines)
          @if(line.kind() == Kind.SKIPPED)<tr class="skipped"><td colspan="3"></td><td>${line.text()}</td></tr>
          @elseif(line.kind() == Kind.ADDED)<tr class="ok"><td></td><td>${line.after()}</td><td>+</td><td><ins>${line.text()}</ins></td></tr>
          @elseif(line.kind() == Kind.REMOVED)<tr class="bad"><td>${line.before()}</td><td></td><td>−</td><td><del>${line.text()}</del></td></tr>
          @else<tr><td>${line.before()}</td><td>${line.after()}</td><td></td><td>${line.text()}</td></tr>
          @endif
        @endfor
      </table>
    </section>
  @endif
`)
