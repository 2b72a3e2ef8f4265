# The Neo4j image sources this just before it starts the server (EXTENSION_SCRIPT in compose.yaml).
# $neo4j_admin_cmd is the image's way to run neo4j-admin as the server's user. It holds several words.
${neo4j_admin_cmd} dbms set-initial-password -- "${INITIAL_PASSWORD}"
