package dev.lockstep.runtime.data;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a database has. It takes no lock on any table, and leaves out the engine's own schemas. */
public final class Catalog {
    private static final Set<String> ENGINES_OWN = Set.of("lockstep", "lockstep_farm", "lockstep_rows");

    private static final String TABLE = """
            select c.oid, c.relkind, quote_ident(current_user),
                   array(select p from unnest('{DELETE,TRIGGER}'::text[]) p where has_table_privilege(c.oid, p)
                         union all select 'USAGE' where has_schema_privilege(n.oid, 'USAGE')),
                   exists(select from pg_trigger t
                          where t.tgrelid = c.oid and not t.tgisinternal and t.tgname not like 'lockstep\\_%')
            from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where n.nspname = ? and c.relname = ? and c.relkind in ('r', 'p', 'f', 'v', 'm')
            """;

    private static final String COLUMNS = """
            with recursive beneath(attnum, type, is_array, depth) as (
                select attnum, atttypid, false, 0 from pg_attribute
                where attrelid = ?::oid and attnum > 0 and not attisdropped
              union all
                select b.attnum, case t.typtype when 'd' then t.typbasetype else t.typelem end,
                       b.is_array or t.typtype <> 'd', b.depth + 1
                from beneath b join pg_type t on t.oid = b.type
                where t.typtype = 'd' or t.typcategory = 'A' and t.typelem <> 0)
            select distinct on (a.attnum) a.attname,
                   case when t.typnamespace = 'pg_catalog'::regnamespace then t.typname else 'text' end, b.is_array,
                   (select format_type(o.type, -1) from beneath o where o.attnum = a.attnum and not o.is_array
                    order by o.depth desc limit 1),
                   a.attgenerated <> '' or a.attidentity = 'a',
                   a.attnotnull and not a.atthasdef and a.attidentity = ''
                     and (select typdefault is null from pg_type where oid = a.atttypid),
                   has_column_privilege(a.attrelid, a.attnum, 'SELECT'),
                   has_column_privilege(a.attrelid, a.attnum, 'INSERT'),
                   has_column_privilege(a.attrelid, a.attnum, 'UPDATE')
            from pg_attribute a join beneath b using (attnum) join pg_type t on t.oid = b.type
            where a.attrelid = ?::oid
            order by a.attnum, b.depth desc
            """;

    private static final String KEYS = """
            select i.indisprimary,
                   array(select a.attname::text from unnest(i.indkey) with ordinality k(attnum, place)
                         join pg_attribute a on a.attrelid = i.indrelid and a.attnum = k.attnum
                         where k.place <= i.indnkeyatts order by k.place)
            from pg_index i
            where i.indrelid = ?::oid and i.indisunique and i.indisvalid and i.indexprs is null and i.indpred is null
            order by i.indexrelid
            """;

    private static final String NAMES = """
            select n.nspname, c.relname from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where c.relkind in ('r', 'p', 'f', 'v', 'm') and not c.relispartition
              and n.nspname not like 'pg\\_%' and n.nspname <> 'information_schema'
            """;

    /** A trigger, a cascade or a partition can carry a write on to another table's deferred constraint. */
    private static final String CHECKED_AT_COMMIT = """
            select n.nspname, c.relname from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where exists(select from pg_trigger where tginitdeferred)
              and (c.relkind = 'p' or c.oid in (select tgrelid from pg_trigger where tgname not like 'lockstep\\_%'))
            """;

    private static final String BENEATH = """
            with recursive beneath(type) as (
                select ?::regtype::oid
              union all
                select t.typbasetype from beneath b join pg_type t on t.oid = b.type where t.typtype = 'd')
            select t.typname, t.typcategory = 'A' from beneath b join pg_type t on t.oid = b.type where t.typtype <> 'd'
            """;

    private Catalog() {}

    /** @param domain as the driver names it: bare, or quoted and with its schema */
    static ColumnType beneath(Connection connection, String domain) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(BENEATH)) {
            statement.setString(1, domain.startsWith("\"") ? domain : TableName.quote(domain));
            try (ResultSet found = statement.executeQuery()) {
                found.next();
                return ColumnType.of(found.getBoolean(2) ? Types.ARRAY : Types.OTHER, found.getString(1));
            }
        }
    }

    public static @Nullable Table table(Connection connection, TableName name) throws SQLException {
        if (ENGINES_OWN.contains(name.schema())) {
            return null;
        }
        try (PreparedStatement statement = connection.prepareStatement(TABLE)) {
            statement.setString(1, name.schema());
            statement.setString(2, name.name());
            try (ResultSet found = statement.executeQuery()) {
                return found.next() ? table(connection, name, found) : null;
            }
        }
    }

    static List<TableName> names(Connection connection) throws SQLException {
        return names(connection, NAMES);
    }

    /** The tables a write to which may set off a deferred constraint. */
    static List<TableName> checkedAtCommit(Connection connection) throws SQLException {
        return names(connection, CHECKED_AT_COMMIT);
    }

    private static List<TableName> names(Connection connection, String query) throws SQLException {
        List<TableName> names = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(query);
                ResultSet found = statement.executeQuery()) {
            while (found.next()) {
                if (!ENGINES_OWN.contains(found.getString(1))) {
                    names.add(new TableName(found.getString(1), found.getString(2)));
                }
            }
        }
        return names;
    }

    private static Table table(Connection connection, TableName name, ResultSet found) throws SQLException {
        long oid = found.getLong(1);
        List<String> primaryKey = List.of();
        List<List<String>> uniqueKeys = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(KEYS)) {
            statement.setLong(1, oid);
            try (ResultSet key = statement.executeQuery()) {
                while (key.next()) {
                    List<String> columns = texts(key.getArray(2));
                    uniqueKeys.add(columns);
                    primaryKey = key.getBoolean(1) ? columns : primaryKey;
                }
            }
        }
        Table.Form form = switch (found.getString(2)) {
            case "r" -> Table.Form.PLAIN;
            case "p" -> Table.Form.PARTITIONED;
            case "f" -> Table.Form.FOREIGN;
            default -> Table.Form.VIEW;
        };
        return new Table(
                name,
                form,
                columns(connection, oid),
                primaryKey,
                List.copyOf(uniqueKeys),
                found.getBoolean(5),
                found.getString(3),
                Set.copyOf(texts(found.getArray(4))));
    }

    private static Map<String, Column> columns(Connection connection, long table) throws SQLException {
        Map<String, Column> columns = new LinkedHashMap<>();
        try (PreparedStatement statement = connection.prepareStatement(COLUMNS)) {
            statement.setLong(1, table);
            statement.setLong(2, table);
            try (ResultSet found = statement.executeQuery()) {
                while (found.next()) {
                    Column column = new Column(
                            found.getString(1),
                            new ColumnType(Kind.of(found.getString(2)), found.getBoolean(3)),
                            found.getString(4),
                            found.getBoolean(5),
                            found.getBoolean(6),
                            found.getBoolean(7),
                            found.getBoolean(8),
                            found.getBoolean(9));
                    columns.put(column.name(), column);
                }
            }
        }
        return Collections.unmodifiableMap(columns);
    }

    private static List<String> texts(Array array) throws SQLException {
        return List.of((String[]) array.getArray());
    }
}
