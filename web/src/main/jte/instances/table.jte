@import dev.lockstep.runtime.instances.*
@import dev.lockstep.web.console.pages.*
@param java.util.List<Instance> instances
<div class="scroll"><table>
  <thead><tr><th>Instance</th><th>Workflow</th><th>Status</th><th class="optional">At</th><th class="optional number">Started</th></tr></thead>
  <tbody>
    @for(Instance instance : instances)
      !{Item row = new Item(InstanceView.summary(instance).toMap());}
      <tr>
        <th scope="row" class="wrap"><a href="${Link.to("instances", row.text("id")).href()}">${row.has("key") ? Show.cut(row.text("key"), 60) : Show.shortId(row.text("id"))}</a></th>
        <td class="wrap">${row.text("workflow")} <span class="muted">v${row.text("version")}</span></td>
        <td><span class="badge ${row.text("status")}">${row.text("status")}</span></td>
        <td class="optional">
          @if(row.has("error"))
            <code>${Show.cut(row.item("error").text("step"), 60)}</code> <span class="problem">${Show.cut(row.item("error").text("type"), 60)}</span>
          @else
            <code>${Show.cut(String.join(", ", row.texts("steps")), 60)}</code>
          @endif
        </td>
        <td class="optional number muted">@template.parts.time(at = row.time("startedAt"))</td>
      </tr>
    @endfor
  </tbody>
</table></div>
