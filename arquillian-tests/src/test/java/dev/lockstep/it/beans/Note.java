package dev.lockstep.it.beans;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Note {
    static final String TABLE = "CREATE TABLE IF NOT EXISTS note (id text PRIMARY KEY, text text NOT NULL)";

    @Id
    public String id;

    public String text;

    public static Note of(String tag, Object name, String text) {
        Note note = new Note();
        note.id = tag + ":" + name;
        note.text = text;
        return note;
    }
}
