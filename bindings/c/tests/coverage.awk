# Turns the listings of the Rust API in .ci/api into C++ that compiles only if the binding has every method and every
# variant of an enum. The C++ header holds no logic, so what it has, C has.

BEGIN {
    # The journal is the way in for the recorder of scenes, which is a Rust crate.
    skip["Journal"] = skip["Change"] = skip["Setting"] = skip["World::start_journal"] = 1
    # An error is a status and a message.
    skip["Error"] = skip["levels::Error"] = skip["levels::ErrorKind"] = 1
    # Map::load_with takes the files themselves.
    skip["levels::Files"] = 1
    # This serves the Bevy plugin. ColliderRef gives the same values.
    skip["Collider::into_parts"] = 1
    # A handle knows its world, so it is World::actor_id and World::collider_id that make one.
    skip["ActorId::from_bits"] = skip["ColliderId::from_bits"] = 1
    # An enum class has no methods.
    free["Role::name"] = "role_name"
    free["Role::color"] = "role_color"
    print "#include <hitwell/hitwell.hpp>\nnamespace hitwell {"
}

/^impl/ { of_trait = / for / }
/^(#[^ ]* )?pub (struct|enum|trait) / { of_trait = 0 }

match($0, /^(#[^ ]* )?pub (const )?(fn )?hitwell(_levels)?::[A-Za-z0-9]+(<[^>]*>)?::[A-Za-z0-9_]+/) {
    path = substr($0, RSTART, RLENGTH)
    is_method = path ~ /fn /
    if (of_trait || path ~ /pub const hitwell/ || substr($0, RLENGTH + 1, 1) == ":") next
    sub(/<.*>/, "", path)
    sub(/.* /, "", path)
    sub(/^hitwell(::|_)/, "", path)
    type = name = path
    sub(/::[^:]*$/, "", type)
    sub(/.*::/, "", name)
    if (type in skip || path in skip) next

    count++
    if (!is_method) {
        gsub(/[A-Z]/, "_&", name)
        print "constexpr int check" count " = HW" toupper(name) "; // " path
    } else if (path in free) {
        print "constexpr auto check" count " = " free[path] ";"
    } else if (name == "new") {
        print "static_assert(sizeof(" type ") > 0); // A constructor, in C++."
    } else {
        print "struct Check" count " : " type " { using " type "::" (name == "class" ? "class_name" : name) "; };"
    }
}

END {
    print "}"
    print "static_assert(" count + 0 " > 300, \"the listings were not understood\");"
}
