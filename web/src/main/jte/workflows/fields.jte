@param java.util.List<dev.lockstep.core.values.Field> fields
@param String id
@param dev.lockstep.web.console.pages.Refused refused
@for(int i = 0; i < fields.size(); i++)
  @template.tasks.field(field = fields.get(i), id = id + "-" + i, refused = refused, disabled = false, action = "start")
@endfor
