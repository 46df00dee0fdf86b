@import dev.lockstep.web.console.pages.*
@param Visit visit
@param Item letter
!{String base = Link.to("dead-letters", letter.text("id")).href();}
@template.layout.page(visit = visit, title = "Dead letter", section = "Dead letters", content = @`
  <div class="heading">
    <div><h1>Dead letter</h1><p>Set aside at @template.parts.moment(at = letter.time("at"))</p></div>
    @if(visit.operates())
      <div class="row">
        @if(letter.has("queue"))<form method="post" action="${base}/replay"><button class="primary">Replay</button></form>@endif
        <button class="danger" data-opens="delete">Delete…</button>
        @template.parts.dialog(action = "delete", base = base, title = "Delete this dead letter", submit = "Delete", danger = true, reason = false,
          about = "The message is lost for good.")
      </div>
    @endif
  </div>
  <section class="note situation bad"><h2>Why it was set aside</h2><p>${Show.cut(letter.text("reason"), 4000)}</p></section>
  <div class="columns">
    <section class="card">
      <header><h2>Body@if(letter.text("encoding").equals("base64")) <span class="hint">in Base64, since it is not UTF-8</span>@endif</h2><a href="/api/dead-letters/${letter.text("id")}">As JSON</a></header>
      <pre class="body">${Show.cut(letter.text("body"), 20_000)}</pre>
    </section>
    <div class="stack">
      <section class="card">
        <header><h2>Message</h2></header>
        <dl class="body facts">
          <dt>Queue</dt><dd>${letter.has("queue") ? letter.text("queue") : "None, so it cannot be replayed."}</dd>
          @if(letter.has("correlationId"))<dt>Correlation id</dt><dd>${Show.cut(letter.text("correlationId"), 500)}</dd>@endif
          @if(letter.has("replyTo"))<dt>Reply to</dt><dd>${Show.cut(letter.text("replyTo"), 500)}</dd>@endif
        </dl>
      </section>
      <section class="card"><header><h2>Properties</h2></header>@template.parts.values(values = letter.item("properties"))</section>
    </div>
  </div>
`)
