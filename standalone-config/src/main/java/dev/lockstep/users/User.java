package dev.lockstep.users;

import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A login. Roles say which calls it may make, and groups which tasks it may do. */
public record User(String name, String passwordHash, List<String> roles, List<String> groups) {
    /** In the order of their names. */
    public static Map<String, User> readAll(Connection connection) throws SQLException {
        var users = new TreeMap<String, User>();
        try (var query = connection.prepareStatement(
                        "SELECT name, password_hash, roles, groups FROM lockstep_farm.login");
                var row = query.executeQuery()) {
            while (row.next()) {
                var user = new User(row.getString(1), row.getString(2), list(row.getArray(3)), list(row.getArray(4)));
                users.put(user.name(), user);
            }
        }
        return users;
    }

    private static List<String> list(Array array) throws SQLException {
        return List.of((String[]) array.getArray());
    }
}
