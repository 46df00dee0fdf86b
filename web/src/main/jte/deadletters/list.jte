@import dev.lockstep.runtime.deadletters.DeadLetter
@import dev.lockstep.web.console.pages.*
@param Visit visit
@param dev.lockstep.runtime.storage.Page<DeadLetter> page
@param String after
@template.layout.page(visit = visit, title = "Dead letters", section = "Dead letters", content = @`
  <div class="heading"><div><h1>Dead letters</h1><p>Messages and events that could not be handled. Mend the cause, then replay them.</p></div></div>
  <section class="card">
    @if(page.items().isEmpty())
      <div class="empty"><h2>No dead letters</h2><p>Nothing has been set aside.</p></div>
    @else
      <div class="scroll"><table>
        <thead><tr><th>Reason</th><th>Queue</th><th class="optional number">Set aside</th></tr></thead>
        <tbody>
          @for(DeadLetter each : page.items())
            !{Item letter = new Item(each.toValue());}
            <tr>
              <th scope="row" class="wrap"><a href="${Link.to("dead-letters", each.id()).href()}">${Show.cut(letter.text("reason"), 160)}</a></th>
              <td class="mono">${letter.text("queue")}</td>
              <td class="optional number muted">@template.parts.time(at = letter.time("at"))</td>
            </tr>
          @endfor
        </tbody>
      </table></div>
    @endif
    @template.parts.pager(first = Link.to("dead-letters"), after = after, next = page.next())
  </section>
`)
