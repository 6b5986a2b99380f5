# Database clients, and the tools that migrate a schema.
psql:
  manual: psql(1)
  values: >-
    --command|-c:query --file|-f:input --dbname|-d --host|-h --port|-p --username|-U --output|-o:write
    --log-file|-L:write --set|-v|--variable --field-separator|-F --pset|-P
  operands: text...
  examples:
    psql -h db -c "\copy t from 'a'": {reads: a, needs: a server}
    echo 'drop table t' > e; psql -f e: {runs: psql "DROP TABLE"}
pg_dump pg_dumpall:
  manual: pg_dump(1), pg_dumpall(1)
  values: --file|-f:write --host|-h --port|-p --username|-U --dbname|-d
  operands: text...
  examples: {pg_dump -f b a: {writes: b, needs: a server}}
pg_restore:
  manual: pg_restore(1)
  flags: --clean|-c --create|-C --list|-l
  values: --file|-f:write --host|-h --port|-p --username|-U --dbname|-d --format|-F --jobs|-j --table|-t --schema|-n
  operands: read
  examples: {pg_restore -cd shop a: {reads: a, runs: pg_restore --clean}}
dropdb createdb: {manual: "dropdb(1), createdb(1)", values: --host|-h --port|-p --username|-U, operands: text...}
mysql mariadb:
  manual: mysql(1)
  attached: --password|-p
  values: --execute|-e:query --host|-h --user|-u --port|-P --database|-D --socket|-S --tee:write
  operands: text...
  examples: {mysql -u web -p -e 'DROP TABLE t': {runs: mysql "DROP TABLE"}}
mysqldump:
  manual: mysqldump(1)
  names: mariadb-dump
  attached: --password|-p
  values: --result-file|-r:write --host|-h --user|-u --port|-P --where|-w
  operands: text...
  examples: {mysqldump -r b a: {writes: b, needs: a server}}
sqlite3 duckdb:
  manual: sqlite3(1), duckdb.org/docs/stable/clients/cli/arguments
  style: single-dash
  values: -cmd|-c|-s:query -init|-f:input -separator -newline -nullvalue
  operands: any...
  examples:
    sqlite3 "" "select readfile('a')": {reads: a}
redis-cli valkey-cli:
  manual: redis.io/docs/latest/develop/tools/cli
  values: -h -p -a -n -u -s --user --pass --pattern --rdb:write --eval:read
  operands: text...
  ordered: true
  examples: {redis-cli -n 2 FLUSHDB: {runs: redis-cli FLUSHDB}, redis-cli GET FLUSHDB: {spares: redis-cli FLUSHDB}}
mongosh mongo:
  manual: mongodb.com/docs/mongodb-shell/reference/options
  values: --eval:query --file|-f:input --host --port --username|-u --password|-p
  model: interpreters.database_shell
  examples: {mongosh shop --eval 'db.dropDatabase()': {runs: mongosh --eval=*dropDatabase*}}
alembic:
  manual: alembic.sqlalchemy.org/en/latest/api/commands.html
  values: --config|-c --name|-n -x --message|-m
  dry: --sql
  help: -h
  ordered: true
  examples: {alembic -c x.ini downgrade base: {runs: alembic downgrade}}
prisma:
  manual: prisma.io/docs/orm/reference/prisma-cli-reference
  values: --schema --file:input
  help: -h
  ordered: true
  examples: {prisma migrate reset -h: {spares: prisma migrate reset}}
