@import dev.lockstep.core.language.Definition
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param java.util.List<Definition> examples
@template.layout.page(visit = visit, title = "Examples", section = "Overview", content = @`
  <div class="heading">
    <div>
      <h1>Start with an example</h1>
      <p>These need no tables and no code. @if(!visit.authors())Deploying one takes the role author.@endif</p>
    </div>
    @if(visit.authors())<a class="button" href="/console/editor">Write a workflow</a>@endif
  </div>
  <div class="examples">
    @for(Definition example : examples)
      <section class="card">
        <div class="body">
          <h2>${example.name()}</h2>
          <p class="muted">${example.description()}</p>
          @if(example.name().equals("structured-loop"))
            <p>It runs to its end by itself. Give it a small number, such as 3.</p>
          @elseif(example.name().equals("approval"))
            <p>It needs the users finance, legal and security, and the group directors. Without them, an operator must reassign its tasks.</p>
          @endif
        </div>
        <pre class="source" tabindex="0">${example.source()}</pre>
        @if(visit.authors())
          <footer><form method="post" action="${Link.to("examples", example.name()).href()}"><button class="primary">Deploy ${example.name()}</button></form></footer>
        @endif
      </section>
    @endfor
  </div>
`)
