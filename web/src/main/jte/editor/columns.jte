@import dev.lockstep.runtime.data.Table
@import java.util.List
@param String datasource
@param Table table
<div class="stack">
  <div class="row">
    @for(var kind : List.of("get", "find", "create", "update", "delete"))
      <button class="small" data-kind="${kind}" data-subject="${table.name().toString()}" data-datasource="${datasource}">${kind}</button>
    @endfor
  </div>
  <div>
    @for(var column : table.columns().values())
      <button class="entry" data-word="${column.name()}">
        <code>${column.name()}</code>
        <span class="hint">${column.sqlType()}${column.type().array() ? "[]" : ""}${table.primaryKey().contains(column.name()) ? ", key" : column.required() ? ", required" : ""}</span>
      </button>
    @endfor
  </div>
</div>
