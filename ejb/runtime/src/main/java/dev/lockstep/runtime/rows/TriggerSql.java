package dev.lockstep.runtime.rows;

import static java.util.stream.Collectors.joining;

import dev.lockstep.core.values.Limits;
import dev.lockstep.runtime.data.TableName;
import dev.lockstep.runtime.rows.Recording.Cell;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The statements that install and remove one watch. The trigger runs inside other programs' transactions, so it uses
 * nothing that they could notice: no NOTIFY, which cannot be prepared; no sequence, which would change their {@code
 * lastval()}; and no column in the trigger's own definition, which would block their migrations.
 */
record TriggerSql(UUID watch, Recording recording) {

    /** A cell's text must not depend on the writer's session. */
    private static final String SETTINGS = """
            set search_path = pg_catalog, pg_temp set timezone = 'UTC' set datestyle = 'ISO'
            set intervalstyle = 'postgres' set bytea_output = 'hex' set extra_float_digits = 1""";

    /** Only reading is guarded: a guarded write would cost the writer a subtransaction id for every row. */
    private static final String BODY = """
            declare
              cells text[]; old_cells text[]; problem text;
            begin
              begin
                if tg_op = 'UPDATE' then
                  if %2$s is not distinct from %3$s then return null; end if;
                  old_cells := %4$s;
                end if;
                cells := %5$s;
              exception when others then
                -- The table has changed. Read each column afresh, and keep what can be read.
                declare
                  reading text; cell text; old_cell text; changed boolean := false;
                  readings text[] := %6$s;
                  tested boolean[] := %7$s;
                begin
                  cells := '{}'; old_cells := null;
                  foreach reading in array readings loop
                    begin
                      execute reading into cell using new;
                      if tg_op = 'UPDATE' then execute reading into old_cell using old; end if;
                    exception when others then
                      problem := concat_ws('; ', problem, sqlerrm); cell := null; old_cell := null;
                      changed := changed or tested[cardinality(cells) + 1];
                    end;
                    cells := array_append(cells, cell);
                    if tg_op = 'UPDATE' then old_cells := array_append(old_cells, old_cell); end if;
                    changed := changed or tested[cardinality(cells)] and cell is distinct from old_cell;
                  end loop;
                  if tg_op = 'UPDATE' and not changed then return null; end if;
                end;
              end;
              %8$s
              insert into lockstep_rows.event (watch, cells, old_cells, problem, bytes)
              values ('%1$s', cells, old_cells, problem, pg_column_size(cells) + coalesce(pg_column_size(old_cells), 0));
              return null;
            end""";

    private static final String TOO_LARGE = literal("the columns that the trigger needs are larger than the limit of "
            + (Limits.VALUE_SIZE >> 20) + " MB; take the key alone, and read the row with 'get'");

    private static final String CLIPPED = "array(select left(c, 200) from unnest(%s) c)";

    String name() {
        return "lockstep_" + watch.toString().replace("-", "");
    }

    String function() {
        return "lockstep_rows." + name() + "()";
    }

    /** The function runs as its owner, so that a writer needs no rights on the engine's schema. */
    String install(String workflow) {
        String clip = """
                if greatest(pg_column_size(cells), pg_column_size(old_cells)) > %d then
                    cells := %s; old_cells := null; problem := %s;
                  end if;""".formatted(Limits.VALUE_SIZE, CLIPPED.formatted("cells"), TOO_LARGE);
        String body = BODY.formatted(
                watch,
                texts(tested(), "new"),
                texts(tested(), "old"),
                texts(all(), "old"),
                texts(all(), "new"),
                array(all(), cell -> literal("select " + text(cell, "($1)")), "text"),
                array(all(), cell -> String.valueOf(cell.tested()), "boolean"),
                clip);
        return """
                create or replace function %1$s returns trigger language plpgsql security definer %2$s as %3$s;
                comment on function %1$s is %4$s;
                revoke all on function %1$s from public;
                create trigger %5$s after %6$s on %7$s for each row execute function %1$s
                """.formatted(
                        function(),
                        SETTINGS,
                        literal(body),
                        literal("Records rows for the Lockstep workflow " + workflow + "."),
                        name(),
                        recording.updates() ? "insert or update" : "insert",
                        recording.table().sql());
    }

    /**
     * Records the rows that are there as if they were inserted now. A function lends it the trigger's settings.
     *
     * @param partitioned a partition has its parent's triggers, while a table that only inherits has not
     */
    String recordExisting(boolean partitioned) {
        String copy = """
                insert into lockstep_rows.event (watch, cells, problem, bytes)
                select '%s', case when bytes > %d then %s else cells end, case when bytes > %2$d then %s end, bytes
                from (select %s as cells from %s %s r offset 0) texts, pg_column_size(cells) bytes
                """.formatted(
                        watch,
                        Limits.VALUE_SIZE,
                        CLIPPED.formatted("cells"),
                        TOO_LARGE,
                        texts(all(), "r"),
                        partitioned ? "" : "only",
                        recording.table().sql());
        return """
                create function %1$s returns void language sql %2$s as %3$s;
                select %1$s;
                drop function %1$s
                """.formatted("lockstep_rows." + name() + "_existing()", SETTINGS, literal(copy));
    }

    /**
     * Only a table's owner may drop a trigger, but a function's owner may drop the function and the trigger with it.
     * That needs the table to itself, and everyone else would queue behind the wait. So it gives up soon, and leaves a
     * function that does nothing.
     */
    String remove() {
        return """
                do $$
                declare
                  usual text := current_setting('lock_timeout');
                begin
                  perform set_config('lock_timeout', '200ms', true);
                  drop function if exists %1$s cascade;
                  perform set_config('lock_timeout', usual, true);
                exception when lock_not_available or deadlock_detected then
                  create or replace function %1$s returns trigger language plpgsql as 'begin return null; end';
                end $$
                """.formatted(function());
    }

    private Stream<Cell> all() {
        return recording.cells().stream();
    }

    private Stream<Cell> tested() {
        return all().filter(Cell::tested);
    }

    private static String texts(Stream<Cell> cells, String row) {
        return array(cells, cell -> text(cell, row), "text");
    }

    private static String array(Stream<Cell> cells, Function<Cell, String> element, String type) {
        return cells.map(element).collect(joining(", ", "array[", "]::" + type + "[]"));
    }

    /** A cast could run a function of the table's owner with the engine's rights; {@code format} cannot. */
    private static String text(Cell cell, String row) {
        String column = row + "." + TableName.quote(cell.column());
        String text = "format('%s', " + column + ")";
        return "case when num_nulls(" + column + ") = 0 then "
                + (cell.type().array() ? "to_json(" + text + "::text[])::text" : text) + " end";
    }

    private static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
