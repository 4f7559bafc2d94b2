BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	owner_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	stats TEXT NOT NULL, 
	skills TEXT NOT NULL, 
	state TEXT NOT NULL, 
	weapon INTEGER NOT NULL, 
	xp BIGINT NOT NULL, 
	load TEXT NOT NULL, 
	load_strength INTEGER, 
	active BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	encounter_id BIGINT, 
	unchanged_since BIGINT, 
	wounds INTEGER NOT NULL, 
	patched INTEGER NOT NULL, 
	incap INTEGER NOT NULL, 
	wounds_tried INTEGER NOT NULL, 
	incap_tried INTEGER NOT NULL, 
	untended BOOLEAN NOT NULL, 
	hp INTEGER NOT NULL, 
	max_hp INTEGER NOT NULL, 
	past_maximum INTEGER NOT NULL, 
	lost_to_air INTEGER NOT NULL, 
	lost_to_shelter INTEGER NOT NULL, 
	lost_to_water INTEGER NOT NULL, 
	lost_to_food INTEGER NOT NULL, 
	CONSTRAINT fk_characters_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounters (id) ON DELETE SET NULL
);
INSERT INTO "characters" VALUES(1,8388608,102,'morwulf','Morwulf','explore','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','','standing',0,0,'',NULL,1,0,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "characters" VALUES(2,4194304,102,'morwulf','Morwulf','explore','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','Healing 3','standing',0,23,'',NULL,1,3,2,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "characters" VALUES(3,4194304,103,'garrick','Garrick','classic','Fighter 5, Str 16, Int 15, Wis 11, Dex 18, Con 13, Cha 15, AC -2, MV 9", hp 23, Atks Sword +8 (1d8+3) x2 or Spear (1d6)','','standing',0,0,'plate, sword, shield',NULL,1,2,3,NULL,0,0,0,0,0,0,23,23,0,0,0,0,0);
INSERT INTO "characters" VALUES(4,4194304,104,'al','Al','explore','Claw x2: P12/A4/K6; 5/8/11/14 (17); Stealth: 3','','standing',0,0,'',NULL,1,1,4,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "characters" VALUES(5,4194304,105,'sage','Sage','explore','P12/A2/K0; 2/5/7/10 (12)','Healing 4','standing',0,20,'',NULL,1,2,NULL,7,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "characters" VALUES(6,4194304,104,'brand','Brand','classic','Fighter 5, AC 4, hp 20, Atks Sword +1 (1d8) x2','','standing',0,0,'',NULL,0,1,5,NULL,0,0,0,0,0,0,20,20,0,0,0,0,0);
INSERT INTO "characters" VALUES(7,4194304,103,'ranger','Ranger','explore','Spear: P14/A4/K3; 4/7/10/13 (16); Leather: 2','','down',0,20,'',NULL,0,2,NULL,7,0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "characters" VALUES(8,4194304,102,'tuck','Tuck','classic','Cleric 3, AC 4, hp 12, Atks mace (1d6)','','standing',0,0,'',NULL,0,1,NULL,NULL,0,0,0,0,0,0,8,12,0,0,0,0,0);
CREATE TABLE combatants (
	encounter_id BIGINT NOT NULL, 
	id INTEGER NOT NULL, 
	present BOOLEAN NOT NULL, 
	name TEXT NOT NULL, 
	side TEXT NOT NULL, 
	stats TEXT NOT NULL, 
	skills TEXT NOT NULL, 
	xp INTEGER NOT NULL, 
	owner_id BIGINT, 
	character_id BIGINT, 
	hidden BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	initiative INTEGER, 
	acted_in INTEGER NOT NULL, 
	weapon INTEGER NOT NULL, 
	blows_used INTEGER NOT NULL, 
	felled_by INTEGER, 
	earned BIGINT NOT NULL, 
	effects TEXT, 
	queued TEXT, 
	opening TEXT, 
	wounds INTEGER NOT NULL, 
	patched INTEGER NOT NULL, 
	incap INTEGER NOT NULL, 
	wounds_tried INTEGER NOT NULL, 
	incap_tried INTEGER NOT NULL, 
	untended BOOLEAN NOT NULL, 
	hp INTEGER NOT NULL, 
	max_hp INTEGER NOT NULL, 
	past_maximum INTEGER NOT NULL, 
	lost_to_air INTEGER NOT NULL, 
	lost_to_shelter INTEGER NOT NULL, 
	lost_to_water INTEGER NOT NULL, 
	lost_to_food INTEGER NOT NULL, 
	CONSTRAINT pk_combatants PRIMARY KEY (encounter_id, id), 
	CONSTRAINT fk_combatants_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounters (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "combatants" VALUES(1,1,1,'Morwulf','party','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','Healing 3',0,102,2,0,'standing',3,1,0,0,NULL,23,NULL,NULL,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(1,2,1,'Tunnel kobold','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'down',6,1,0,0,1,0,NULL,NULL,NULL,0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(2,1,1,'Tunnel kobold 1','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'down',4,0,0,0,3,0,NULL,NULL,'{}',0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(2,2,1,'Tunnel kobold 2','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'standing',4,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(2,3,1,'Morwulf','party','Sword+Shield: P15/A5/K4; 7/10/13/16 (19); Mail & Steel Cap: 5','Healing 3',0,102,2,0,'standing',4,1,0,0,NULL,0,'[{"name":"Bless","attack":1,"defence":0,"last_round":3}]',NULL,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(3,1,1,'Garrick','party','Fighter 5, Str 16, Int 15, Wis 11, Dex 18, Con 13, Cha 15, AC -2, MV 9", hp 23, Atks Sword +8 (1d8+3) x2 or Spear (1d6)','',0,103,3,0,'standing',1,0,0,0,NULL,0,NULL,'{"target_id":2,"weapon":0,"distance":"","bonus":0}',NULL,0,0,0,0,0,0,19,23,0,0,0,0,0);
INSERT INTO "combatants" VALUES(3,2,1,'Ogre','monsters','AC 5, HD 4, hp 90, Atks Club (1d10)','',400,NULL,NULL,0,'standing',6,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,90,90,0,0,0,0,0);
INSERT INTO "combatants" VALUES(3,3,1,'Lurker','monsters','AC 7, HD 1, hp 4, Atks Attack (1d6 assumed)','',100,NULL,NULL,1,'standing',6,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,4,4,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,1,1,'Al','party','Claw x2: P12/A4/K6; 5/8/11/14 (17); Stealth: 3','',0,104,4,0,'standing',5,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,2,1,'Kobold 1','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'down',2,0,0,0,NULL,0,NULL,NULL,NULL,0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,3,1,'Kobold 2','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'fled',2,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,4,1,'Kobold 3','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'surrendered',2,0,0,0,NULL,0,NULL,NULL,NULL,1,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,5,1,'Kobold 4','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'dead',2,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,6,1,'Grik','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'standing',4,0,0,0,NULL,0,NULL,NULL,NULL,2,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,7,0,'Kobold 6','monsters','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2','',8,NULL,NULL,0,'standing',2,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,8,1,'Porter','party','P12/A1/K0; 2/5/7/10 (12)','',0,104,NULL,0,'away',5,0,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,9,1,'Wolf','monsters','Bite: P13/A4/K1; 3/6/8/11 (13); Fur: 1','',8,NULL,NULL,0,'standing',6,1,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(4,10,1,'Giant Spider','monsters','Fangs: P13/A5/K3; 4/7/10/13 (16); Chitin: 2','',16,NULL,NULL,1,'standing',3,0,0,0,NULL,0,NULL,NULL,NULL,1,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(5,1,1,'Brand','party','Fighter 5, AC 4, hp 20, Atks Sword +1 (1d8) x2','',0,104,6,0,'standing',0,1,0,1,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,17,20,0,0,0,3,0);
INSERT INTO "combatants" VALUES(5,2,1,'Orc 1','monsters','AC 6, MV 9", HD 1, Atks axe (1d6) or bow (1d6)','',100,NULL,NULL,0,'down',0,1,0,0,1,0,NULL,NULL,NULL,0,0,0,0,0,0,0,1,0,0,0,0,0);
INSERT INTO "combatants" VALUES(5,3,1,'Orc 2','monsters','AC 6, MV 9", HD 1, Atks axe (1d6) or bow (1d6)','',100,NULL,NULL,0,'standing',0,1,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,6,6,0,0,0,0,0);
INSERT INTO "combatants" VALUES(6,1,1,'Knight','party','P99/A0/K0; 2/27/51/75 (99)','',0,NULL,NULL,0,'standing',1,11,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(6,2,1,'Rook','monsters','P99/A0/K0; 2/27/51/75 (99)','',0,NULL,NULL,0,'standing',2,11,0,0,NULL,0,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(7,1,1,'Ranger','party','Spear: P14/A4/K3; 4/7/10/13 (16); Leather: 2','',0,103,7,0,'down',NULL,0,0,0,NULL,20,NULL,NULL,NULL,0,0,5,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "combatants" VALUES(7,2,1,'Sage','party','P12/A2/K0; 2/5/7/10 (12)','Healing 4',0,105,5,0,'standing',NULL,0,0,0,NULL,20,NULL,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE departures (
	guild_id INTEGER NOT NULL, 
	left_at BIGINT NOT NULL, 
	CONSTRAINT pk_departures PRIMARY KEY (guild_id)
);
INSERT INTO "departures" VALUES(8388608,1798866674);
CREATE TABLE encounters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	newest_in BIGINT, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	gm_ids TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	slot INTEGER, 
	party_roll INTEGER NOT NULL, 
	monsters_roll INTEGER NOT NULL, 
	surprised TEXT, 
	free_rounds INTEGER NOT NULL, 
	surprise_leads BOOLEAN NOT NULL, 
	leading TEXT, 
	ended BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	next_id INTEGER NOT NULL, 
	undo TEXT NOT NULL, 
	redo TEXT NOT NULL, 
	changed_at BIGINT NOT NULL, 
	tracker_id BIGINT, 
	tracker_step INTEGER NOT NULL, 
	tracker_pinned BOOLEAN NOT NULL, 
	tracker_warned TEXT NOT NULL
);
INSERT INTO "encounters" VALUES(1,4194304,201,NULL,'The gate','explore','[101]','{"queue_attacks":true}',1,NULL,0,0,NULL,0,0,NULL,1,7,7,3,'[[2,false],[3,false],[4,false],[5,false],[6,false],[7,false]]','[]',1798866670,1588786714413891646,7,0,'');
INSERT INTO "encounters" VALUES(2,4194304,201,201,'The guard room','explore','[101]','{"queue_attacks":true}',1,4,0,0,NULL,0,0,NULL,0,7,7,4,'[[2,false],[3,false],[4,false],[5,false]]','[[6,false]]',1798866671,1588786714560692304,7,1,'');
INSERT INTO "encounters" VALUES(3,4194304,202,202,'The crypt','classic','[101]','{"queue_attacks":true}',1,6,1,6,NULL,0,0,NULL,0,8,7,4,'[[2,false],[3,false],[4,true],[5,false],[6,false],[7,false],[8,false]]','[]',1798866671,1588786714938179688,7,1,'');
INSERT INTO "encounters" VALUES(4,4194304,203,203,'The retreat','explore','[101,105]','{"deadly_blows":true,"surprise":"AD&D","queue_attacks":true}',1,5,0,0,NULL,0,0,NULL,0,28,24,11,'[[2,false],[3,false],[4,false],[5,false],[6,false],[7,false],[8,false],[9,false],[10,false],[11,false],[12,false],[13,false],[14,false],[15,false],[16,false],[17,false],[18,false],[19,false],[20,true],[21,false],[22,true]]','[[24,true],[23,false]]',1798866671,1588786715131117694,24,1,'');
INSERT INTO "encounters" VALUES(5,4194304,204,204,'The ambush','classic','[101]','{"silver_standard":true,"queue_attacks":true}',2,100,0,0,'monsters',1,1,'party',0,11,11,4,'[[2,false],[3,false],[4,false],[5,false],[6,false],[7,false],[8,false],[9,false]]','[[10,false]]',1798866671,1588786715630239937,11,1,'');
INSERT INTO "encounters" VALUES(6,4194304,205,205,'The statues','explore','[101]','{"auto_monsters":true,"auto_rounds":true,"queue_attacks":true}',11,NULL,0,0,NULL,0,0,NULL,0,5,5,3,'[[2,false],[3,false],[4,false],[5,false]]','[]',1798866671,1588786715844149464,5,1,'');
INSERT INTO "encounters" VALUES(7,4194304,206,206,'The pit','explore','[101]','{"queue_attacks":true}',0,NULL,0,0,NULL,0,0,NULL,1,5,5,3,'[[2,false],[3,false],[4,false],[5,false]]','[]',1798866671,1588786715982561512,5,0,'');
CREATE TABLE faces (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	sides INTEGER NOT NULL, 
	face INTEGER NOT NULL, 
	times BIGINT NOT NULL, 
	CONSTRAINT pk_faces PRIMARY KEY (guild_id, channel_id, user_id, sides, face)
)
 WITHOUT ROWID

;
INSERT INTO "faces" VALUES(4194304,201,102,10,7,1);
INSERT INTO "faces" VALUES(4194304,201,102,10,8,1);
INSERT INTO "faces" VALUES(4194304,206,102,6,1,2);
INSERT INTO "faces" VALUES(4194304,206,102,6,2,1);
INSERT INTO "faces" VALUES(4194304,206,102,6,6,1);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_facts PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('commands of 1200000000000000000','413fd9bf406662d47fead4cc233e280be15ef93111d4cc4b9789c4b5eff7a648');
CREATE TABLE interactions (
	id INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_interactions PRIMARY KEY (id)
);
INSERT INTO "interactions" VALUES(1588786714241925165,1798866670);
INSERT INTO "interactions" VALUES(1588786714271285295,1798866670);
INSERT INTO "interactions" VALUES(1588786714300645425,1798866670);
INSERT INTO "interactions" VALUES(1588786714321616947,1798866670);
INSERT INTO "interactions" VALUES(1588786714342588469,1798866670);
INSERT INTO "interactions" VALUES(1588786714355171383,1798866670);
INSERT INTO "interactions" VALUES(1588786714367754297,1798866670);
INSERT INTO "interactions" VALUES(1588786714384531515,1798866670);
INSERT INTO "interactions" VALUES(1588786714409697341,1798866670);
INSERT INTO "interactions" VALUES(1588786714451640384,1798866670);
INSERT INTO "interactions" VALUES(1588786714468417602,1798866670);
INSERT INTO "interactions" VALUES(1588786714476806212,1798866670);
INSERT INTO "interactions" VALUES(1588786714493583431,1798866670);
INSERT INTO "interactions" VALUES(1588786714506166345,1798866670);
INSERT INTO "interactions" VALUES(1588786714518749259,1798866670);
INSERT INTO "interactions" VALUES(1588786714535526477,1798866670);
INSERT INTO "interactions" VALUES(1588786714552303695,1798866670);
INSERT INTO "interactions" VALUES(1588786714590052434,1798866670);
INSERT INTO "interactions" VALUES(1588786714611023956,1798866670);
INSERT INTO "interactions" VALUES(1588786714623606870,1798866670);
INSERT INTO "interactions" VALUES(1588786714640384088,1798866671);
INSERT INTO "interactions" VALUES(1588786714657161306,1798866671);
INSERT INTO "interactions" VALUES(1588786714678132828,1798866671);
INSERT INTO "interactions" VALUES(1588786714703298654,1798866671);
INSERT INTO "interactions" VALUES(1588786714724270176,1798866671);
INSERT INTO "interactions" VALUES(1588786714741047394,1798866671);
INSERT INTO "interactions" VALUES(1588786714904625253,1798866671);
INSERT INTO "interactions" VALUES(1588786714929791079,1798866671);
INSERT INTO "interactions" VALUES(1588786714963345514,1798866671);
INSERT INTO "interactions" VALUES(1588786714992705644,1798866671);
INSERT INTO "interactions" VALUES(1588786715009482862,1798866671);
INSERT INTO "interactions" VALUES(1588786715026260081,1798866671);
INSERT INTO "interactions" VALUES(1588786715047231603,1798866671);
INSERT INTO "interactions" VALUES(1588786715064008821,1798866671);
INSERT INTO "interactions" VALUES(1588786715076591735,1798866671);
INSERT INTO "interactions" VALUES(1588786715089174649,1798866671);
INSERT INTO "interactions" VALUES(1588786715105951867,1798866671);
INSERT INTO "interactions" VALUES(1588786715122729085,1798866671);
INSERT INTO "interactions" VALUES(1588786715147894912,1798866671);
INSERT INTO "interactions" VALUES(1588786715168866434,1798866671);
INSERT INTO "interactions" VALUES(1588786715181449348,1798866671);
INSERT INTO "interactions" VALUES(1588786715198226566,1798866671);
INSERT INTO "interactions" VALUES(1588786715215003784,1798866671);
INSERT INTO "interactions" VALUES(1588786715231781002,1798866671);
INSERT INTO "interactions" VALUES(1588786715244363916,1798866671);
INSERT INTO "interactions" VALUES(1588786715256946830,1798866671);
INSERT INTO "interactions" VALUES(1588786715273724048,1798866671);
INSERT INTO "interactions" VALUES(1588786715286306962,1798866671);
INSERT INTO "interactions" VALUES(1588786715303084180,1798866671);
INSERT INTO "interactions" VALUES(1588786715324055702,1798866671);
INSERT INTO "interactions" VALUES(1588786715340832921,1798866671);
INSERT INTO "interactions" VALUES(1588786715357610140,1798866671);
INSERT INTO "interactions" VALUES(1588786715370193054,1798866671);
INSERT INTO "interactions" VALUES(1588786715382775968,1798866671);
INSERT INTO "interactions" VALUES(1588786715395358882,1798866671);
INSERT INTO "interactions" VALUES(1588786715407941796,1798866671);
INSERT INTO "interactions" VALUES(1588786715424719014,1798866671);
INSERT INTO "interactions" VALUES(1588786715437301928,1798866671);
INSERT INTO "interactions" VALUES(1588786715454079146,1798866671);
INSERT INTO "interactions" VALUES(1588786715466662060,1798866671);
INSERT INTO "interactions" VALUES(1588786715479244974,1798866671);
INSERT INTO "interactions" VALUES(1588786715496022192,1798866671);
INSERT INTO "interactions" VALUES(1588786715504410802,1798866671);
INSERT INTO "interactions" VALUES(1588786715521188020,1798866671);
INSERT INTO "interactions" VALUES(1588786715537965238,1798866671);
INSERT INTO "interactions" VALUES(1588786715554742456,1798866671);
INSERT INTO "interactions" VALUES(1588786715571519674,1798866671);
INSERT INTO "interactions" VALUES(1588786715588296892,1798866671);
INSERT INTO "interactions" VALUES(1588786715605074110,1798866671);
INSERT INTO "interactions" VALUES(1588786715621851328,1798866671);
INSERT INTO "interactions" VALUES(1588786715651211459,1798866671);
INSERT INTO "interactions" VALUES(1588786715672182981,1798866671);
INSERT INTO "interactions" VALUES(1588786715684765895,1798866671);
INSERT INTO "interactions" VALUES(1588786715701543113,1798866671);
INSERT INTO "interactions" VALUES(1588786715718320331,1798866671);
INSERT INTO "interactions" VALUES(1588786715730903245,1798866671);
INSERT INTO "interactions" VALUES(1588786715760263375,1798866671);
INSERT INTO "interactions" VALUES(1588786715777040593,1798866671);
INSERT INTO "interactions" VALUES(1588786715789623507,1798866671);
INSERT INTO "interactions" VALUES(1588786715810595029,1798866671);
INSERT INTO "interactions" VALUES(1588786715835760855,1798866671);
INSERT INTO "interactions" VALUES(1588786715856732378,1798866671);
INSERT INTO "interactions" VALUES(1588786715877703900,1798866671);
INSERT INTO "interactions" VALUES(1588786715894481118,1798866671);
INSERT INTO "interactions" VALUES(1588786715915452640,1798866671);
INSERT INTO "interactions" VALUES(1588786715936424163,1798866671);
INSERT INTO "interactions" VALUES(1588786715953201381,1798866671);
INSERT INTO "interactions" VALUES(1588786715974172903,1798866671);
INSERT INTO "interactions" VALUES(1588786716011921642,1798866671);
INSERT INTO "interactions" VALUES(1588786716041281772,1798866671);
INSERT INTO "interactions" VALUES(1588786716058058990,1798866671);
INSERT INTO "interactions" VALUES(1588786716083224816,1798866671);
INSERT INTO "interactions" VALUES(1588786716100002034,1798866671);
INSERT INTO "interactions" VALUES(1588786716125167860,1798866671);
INSERT INTO "interactions" VALUES(1588786716150333686,1798866671);
INSERT INTO "interactions" VALUES(1588786716162916600,1798866671);
CREATE TABLE journal (
	encounter_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	hidden_ids TEXT NOT NULL, 
	events TEXT NOT NULL, 
	changes TEXT NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (encounter_id, number), 
	CONSTRAINT fk_journal_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounters (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES(1,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(1,2,102,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(1,3,101,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(1,4,101,0,'[]','[{"type":"RoundBegan","round":1,"rolls":[[1,3],[2,6]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,6],[1,"initiative",null,3],[2,"initiative",null,6]]');
INSERT INTO "journal" VALUES(1,5,101,0,'[]','[{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"7, 5","bonuses":[["Attack",3,false]],"total":15,"typed":true,"against":"Parry 15","verdict":"hit"},{"label":"To kill","faces":"7, 5","bonuses":[],"total":12,"typed":true,"verdict":"W2"}],"result":"","health":{"wounds":2},"state":"standing","who":2,"weapon":"Sword"}]','[[0,"slot",6,3],[1,"health",{},{"wounds":2}],[2,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(1,6,101,0,'[]','[{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"6, 7","bonuses":[["Attack",5,false]],"total":18,"typed":true,"against":"Parry 14","verdict":"hit"},{"label":"To kill","faces":"9, 7","bonuses":[["Kill",4,false]],"total":20,"typed":true,"verdict":"incapacitated"}],"result":"","health":{"incap":5,"untended":true},"state":"down","who":1,"weapon":"Sword+Shield"}]','[[0,"slot",3,null],[1,"acted_in",0,1],[2,"state","standing","down"],[2,"felled_by",null,1],[2,"health",{},{"incap":5,"untended":true}]]');
INSERT INTO "journal" VALUES(1,7,101,0,'[]','[{"type":"Ended","monster_xp":8,"silver":15,"awards":[{"whom":1,"xp":23,"reward":"2 skill points"}]}]','[[0,"ended",false,true],[1,"earned",0,23]]');
INSERT INTO "journal" VALUES(2,1,101,0,'[]','[{"type":"Began"},{"type":"Entered","whom":1},{"type":"Entered","whom":2}]','[[1,"present",false,true],[2,"present",false,true]]');
INSERT INTO "journal" VALUES(2,2,102,0,'[]','[{"type":"Entered","whom":3}]','[[3,"present",false,true]]');
INSERT INTO "journal" VALUES(2,3,101,0,'[]','[{"type":"RoundBegan","round":1,"rolls":[[1,4],[2,4],[3,4]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,4],[1,"initiative",null,4],[2,"initiative",null,4],[3,"initiative",null,4]]');
INSERT INTO "journal" VALUES(2,4,101,0,'[]','[{"type":"Affected","whom":3,"effect":{"name":"Bless","attack":1,"defence":0,"last_round":3}}]','[[3,"effects",[],[{"name":"Bless","attack":1,"defence":0,"last_round":3}]]]');
INSERT INTO "journal" VALUES(2,5,101,0,'[]','[{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"6, 7","bonuses":[["Attack",5,false],["Bless",1,false]],"total":19,"typed":true,"against":"Parry 14","verdict":"hit"},{"label":"To kill","faces":"9, 7","bonuses":[["Kill",4,false]],"total":20,"typed":true,"verdict":"incapacitated"}],"result":"","health":{"incap":5,"untended":true},"state":"down","who":3,"weapon":"Sword+Shield"}]','[[1,"state","standing","down"],[1,"felled_by",null,3],[1,"opening",null,{}],[1,"health",{},{"incap":5,"untended":true}],[3,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(2,6,101,0,'[]','[{"type":"Passed","who":2}]','[[2,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(2,7,101,0,'[]','[{"type":"Rewound","number":6}]','[[2,"acted_in",1,0]]');
INSERT INTO "journal" VALUES(3,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(3,2,103,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(3,3,101,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(3,4,101,1,'[3]','[{"type":"Entered","whom":3}]','[[3,"present",false,true]]');
INSERT INTO "journal" VALUES(3,5,101,0,'[3]','[{"type":"Struck","whom":1,"steps":[],"result":"6 damage","health":{"hp":17,"max_hp":23},"state":"standing","cause":"Damage"}]','[[1,"health",{"hp":23,"max_hp":23},{"hp":17,"max_hp":23}]]');
INSERT INTO "journal" VALUES(3,6,101,0,'[3]','[{"type":"Struck","whom":1,"steps":[{"label":"Cure","faces":"","bonuses":[],"total":2}],"result":"+2 hp","health":{"hp":19,"max_hp":23},"state":"standing","cause":"Cure"}]','[[1,"health",{"hp":17,"max_hp":23},{"hp":19,"max_hp":23}]]');
INSERT INTO "journal" VALUES(3,7,101,0,'[3]','[{"type":"RoundBegan","round":1,"side_rolls":[[1,6]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,6],[0,"party_roll",0,1],[0,"monsters_roll",0,6],[1,"initiative",null,1],[2,"initiative",null,6],[3,"initiative",null,6]]');
INSERT INTO "journal" VALUES(3,8,103,0,'[3]','[{"type":"Queued","who":1,"target_id":2}]','[[1,"queued",null,{"target_id":2,"weapon":0,"distance":"","bonus":0}]]');
INSERT INTO "journal" VALUES(4,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(4,2,104,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(4,3,101,0,'[]','[{"type":"GmsChanged","user_id":105}]','[[0,"gm_ids",[101],[101,105]]]');
INSERT INTO "journal" VALUES(4,4,101,0,'[]','[{"type":"RulesChanged","rules":[["deadly_blows",true],["surprise","AD&D"]]}]','[[0,"rules",{"queue_attacks":true},{"deadly_blows":true,"surprise":"AD&D","queue_attacks":true}]]');
INSERT INTO "journal" VALUES(4,5,101,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(4,6,101,0,'[]','[{"type":"Entered","whom":3},{"type":"Entered","whom":4},{"type":"Entered","whom":5},{"type":"Entered","whom":6},{"type":"Entered","whom":7}]','[[2,"name","Kobold","Kobold 1"],[3,"present",false,true],[4,"present",false,true],[5,"present",false,true],[6,"present",false,true],[7,"present",false,true]]');
INSERT INTO "journal" VALUES(4,7,101,0,'[]','[{"type":"Entered","whom":8}]','[[8,"present",false,true]]');
INSERT INTO "journal" VALUES(4,8,101,0,'[]','[{"type":"SurpriseRolled","faces":[5,6],"chances":[2,2],"surprised":null,"free_rounds":0,"leads":false,"feet":0,"typed":true}]','[]');
INSERT INTO "journal" VALUES(4,9,101,0,'[]','[{"type":"RoundBegan","round":1,"rolls":[[1,5],[2,2],[3,2],[4,2],[5,2],[6,2],[7,2],[8,5]],"typed":true}]','[[0,"round",0,1],[0,"slot",null,5],[1,"initiative",null,5],[2,"initiative",null,2],[3,"initiative",null,2],[4,"initiative",null,2],[5,"initiative",null,2],[6,"initiative",null,2],[7,"initiative",null,2],[8,"initiative",null,5]]');
INSERT INTO "journal" VALUES(4,10,105,0,'[]','[{"type":"Entered","whom":9,"steps":[{"label":"Initiative","faces":"6","bonuses":[],"total":6,"typed":true}],"waits":true}]','[[9,"present",false,true],[9,"initiative",null,6],[9,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(4,11,101,0,'[]','[{"type":"Affected","whom":9,"effect":{"name":"Slowed","attack":0,"defence":-1,"last_round":null}}]','[[9,"effects",[],[{"name":"Slowed","attack":0,"defence":-1,"last_round":null}]]]');
INSERT INTO "journal" VALUES(4,12,101,0,'[]','[{"type":"Affected","whom":9,"effect":{"name":"Slowed","attack":0,"defence":-1,"last_round":null},"ended":true}]','[[9,"effects",[{"name":"Slowed","attack":0,"defence":-1,"last_round":null}],[]]]');
INSERT INTO "journal" VALUES(4,13,101,0,'[]','[{"type":"Struck","whom":2,"steps":[{"label":"To kill","faces":"5, 5","bonuses":[["Kill",10,false]],"total":20,"typed":true,"verdict":"incapacitated"}],"result":"","health":{"incap":5,"untended":true},"state":"down","cause":"Damage"}]','[[2,"state","standing","down"],[2,"health",{},{"incap":5,"untended":true}]]');
INSERT INTO "journal" VALUES(4,14,101,0,'[]','[{"type":"Edited","whom":3,"fields":["state"],"health":{},"state":"fled"}]','[[3,"state","standing","fled"]]');
INSERT INTO "journal" VALUES(4,15,101,0,'[]','[{"type":"Edited","whom":4,"fields":["state"],"health":{},"state":"surrendered"}]','[[4,"state","standing","surrendered"]]');
INSERT INTO "journal" VALUES(4,16,101,0,'[]','[{"type":"Struck","whom":4,"steps":[{"label":"To kill","faces":"2, 3","bonuses":[],"total":5,"typed":true,"verdict":"W1"}],"result":"","health":{"wounds":1},"state":"surrendered","cause":"Damage"}]','[[4,"health",{},{"wounds":1}]]');
INSERT INTO "journal" VALUES(4,17,101,0,'[]','[{"type":"Edited","whom":5,"fields":["state"],"health":{},"state":"dead"}]','[[5,"state","standing","dead"]]');
INSERT INTO "journal" VALUES(4,18,105,0,'[]','[{"type":"Edited","whom":6,"fields":["name","wounds","initiative"],"health":{"wounds":2},"state":"standing","initiative":4}]','[[6,"name","Kobold 5","Grik"],[6,"initiative",2,4],[6,"health",{},{"wounds":2}]]');
INSERT INTO "journal" VALUES(4,19,101,0,'[]','[{"type":"Left","whom":7}]','[[7,"present",true,false]]');
INSERT INTO "journal" VALUES(4,20,101,1,'[10]','[{"type":"Entered","whom":10,"steps":[{"label":"Initiative","faces":"3","bonuses":[],"total":3,"typed":true}]}]','[[10,"present",false,true],[10,"initiative",null,3]]');
INSERT INTO "journal" VALUES(4,21,101,0,'[10]','[{"type":"Edited","whom":8,"fields":["state"],"health":{},"state":"away"}]','[[8,"state","standing","away"]]');
INSERT INTO "journal" VALUES(4,22,101,1,'[10]','[{"type":"Edited","whom":10,"fields":["wounds"],"health":{"wounds":1},"state":"standing"}]','[[10,"health",{},{"wounds":1}]]');
INSERT INTO "journal" VALUES(4,23,101,0,'[10]','[{"type":"Edited","whom":3,"fields":["state"],"health":{},"state":"standing"}]','[[3,"state","fled","standing"]]');
INSERT INTO "journal" VALUES(4,24,101,1,'[10]','[{"type":"Edited","whom":10,"fields":["state"],"health":{"wounds":1},"state":"fled"}]','[[10,"state","standing","fled"]]');
INSERT INTO "journal" VALUES(4,25,101,1,'[10]','[{"type":"Rewound","number":24}]','[[10,"state","fled","standing"]]');
INSERT INTO "journal" VALUES(4,26,101,0,'[10]','[{"type":"Rewound","number":23}]','[[3,"state","standing","fled"]]');
INSERT INTO "journal" VALUES(4,27,101,0,'[10]','[{"type":"Rewound","number":23,"redo":true}]','[[3,"state","fled","standing"]]');
INSERT INTO "journal" VALUES(4,28,101,0,'[10]','[{"type":"Rewound","number":23}]','[[3,"state","standing","fled"]]');
INSERT INTO "journal" VALUES(5,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(5,2,104,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(5,3,101,0,'[]','[{"type":"Entered","whom":2,"hit_dice":{"label":"Hit dice","faces":"1","bonuses":[],"total":1,"typed":true}},{"type":"Entered","whom":3,"hit_dice":{"label":"Hit dice","faces":"6","bonuses":[],"total":6,"typed":true}}]','[[2,"present",false,true],[3,"present",false,true]]');
INSERT INTO "journal" VALUES(5,4,101,0,'[]','[{"type":"SurpriseRolled","faces":[5,1],"chances":[2,2],"surprised":"monsters","free_rounds":1,"leads":true,"feet":15,"typed":true}]','[[0,"surprised",null,"monsters"],[0,"free_rounds",0,1],[0,"surprise_leads",false,true]]');
INSERT INTO "journal" VALUES(5,5,101,0,'[]','[{"type":"RoundBegan","round":1,"free_for":"party"}]','[[0,"round",0,1],[0,"slot",null,100],[0,"leading",null,"party"],[1,"initiative",null,0],[2,"initiative",null,0],[2,"acted_in",0,1],[3,"initiative",null,0],[3,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(5,6,101,0,'[]','[{"type":"Passed","who":1,"skipped":true}]','[[0,"slot",100,null],[1,"acted_in",0,1]]');
INSERT INTO "journal" VALUES(5,7,101,0,'[]','[{"type":"RoundBegan","round":2}]','[[0,"round",1,2],[0,"slot",null,100]]');
INSERT INTO "journal" VALUES(5,8,101,0,'[]','[{"type":"Struck","whom":1,"steps":[{"label":"Damage 1d6","faces":"3","bonuses":[],"total":3,"typed":true}],"result":"3 damage","health":{"hp":17,"max_hp":20,"lost_to_water":3},"state":"standing","cause":"1 day without water"}]','[[1,"health",{"hp":20,"max_hp":20},{"hp":17,"max_hp":20,"lost_to_water":3}]]');
INSERT INTO "journal" VALUES(5,9,101,0,'[]','[{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"20","bonuses":[["Attack",1,false],["fatigue",-2,false],["AC",6,true]],"total":25,"typed":true,"against":"20, needs 15 on the die","verdict":"hit"},{"label":"Damage","faces":"8","bonuses":[],"total":8,"typed":true}],"result":"8 damage","health":{"max_hp":1},"state":"down","who":1,"weapon":"Sword"}]','[[1,"blows_used",0,1],[2,"state","standing","down"],[2,"felled_by",null,1],[2,"health",{"hp":1,"max_hp":1},{"max_hp":1}]]');
INSERT INTO "journal" VALUES(5,10,101,0,'[]','[{"type":"Passed","who":1}]','[[0,"slot",100,0],[1,"acted_in",1,2],[1,"blows_used",1,0]]');
INSERT INTO "journal" VALUES(5,11,101,0,'[]','[{"type":"Rewound","number":10}]','[[0,"slot",0,100],[1,"acted_in",2,1],[1,"blows_used",0,1]]');
INSERT INTO "journal" VALUES(6,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(6,2,101,0,'[]','[{"type":"RulesChanged","rules":[["auto_monsters",true],["auto_rounds",true]]}]','[[0,"rules",{"queue_attacks":true},{"auto_monsters":true,"auto_rounds":true,"queue_attacks":true}]]');
INSERT INTO "journal" VALUES(6,3,101,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(6,4,101,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(6,5,101,0,'[]','[{"type":"RoundBegan","round":1,"rolls":[[1,4],[2,5]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"0→(3+6), 3","bonuses":[],"total":12,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"1, 8","bonuses":[],"total":9,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"RoundBegan","round":2,"rolls":[[1,2],[2,2]]},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"8, 0→(0→(5+3)+2)","bonuses":[],"total":18,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"8, 8","bonuses":[],"total":16,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"RoundBegan","round":3,"rolls":[[1,1],[2,2]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"2, 8","bonuses":[],"total":10,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"9, 7","bonuses":[],"total":16,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"RoundBegan","round":4,"rolls":[[1,6],[2,3]]},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"3, 7","bonuses":[],"total":10,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"8, 6","bonuses":[],"total":14,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"RoundBegan","round":5,"rolls":[[1,4],[2,5]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"6, 1","bonuses":[],"total":7,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"7, 9","bonuses":[],"total":16,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"RoundBegan","round":6,"rolls":[[1,4],[2,5]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"0→(1+9), 9","bonuses":[],"total":19,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"7, 0→(2+3)","bonuses":[],"total":12,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"RoundBegan","round":7,"rolls":[[1,5],[2,6]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"4, 3","bonuses":[],"total":7,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"9, 9","bonuses":[],"total":18,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"RoundBegan","round":8,"rolls":[[1,5],[2,6]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"9, 9","bonuses":[],"total":18,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"4, 1","bonuses":[],"total":5,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"RoundBegan","round":9,"rolls":[[1,6],[2,6]]},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"2, 5","bonuses":[],"total":7,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"7, 0→(4+5)","bonuses":[],"total":16,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"RoundBegan","round":10,"rolls":[[1,4],[2,2]]},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"9, 1","bonuses":[],"total":10,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"9, 6","bonuses":[],"total":15,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"RoundBegan","round":11,"rolls":[[1,1],[2,2]]},{"type":"Struck","whom":1,"steps":[{"label":"To hit","faces":"0→(5+0→(4+2)), 2","bonuses":[],"total":13,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":2},{"type":"Struck","whom":2,"steps":[{"label":"To hit","faces":"1, 8","bonuses":[],"total":9,"against":"Parry 99","verdict":"miss"}],"result":"","health":{},"state":"standing","who":1},{"type":"Paused"}]','[[0,"round",0,11],[1,"initiative",null,1],[1,"acted_in",0,11],[2,"initiative",null,2],[2,"acted_in",0,11]]');
INSERT INTO "journal" VALUES(7,1,101,0,'[]','[{"type":"Began"}]','[]');
INSERT INTO "journal" VALUES(7,2,103,0,'[]','[{"type":"Entered","whom":1}]','[[1,"present",false,true]]');
INSERT INTO "journal" VALUES(7,3,105,0,'[]','[{"type":"Entered","whom":2}]','[[2,"present",false,true]]');
INSERT INTO "journal" VALUES(7,4,101,0,'[]','[{"type":"Struck","whom":1,"steps":[{"label":"To kill","faces":"5, 5","bonuses":[["Kill",10,false]],"total":20,"typed":true,"verdict":"incapacitated"}],"result":"","health":{"incap":5,"untended":true},"state":"down","cause":"Damage"}]','[[1,"state","standing","down"],[1,"health",{},{"incap":5,"untended":true}]]');
INSERT INTO "journal" VALUES(7,5,101,0,'[]','[{"type":"Ended","monster_xp":0,"silver":40,"awards":[{"whom":1,"xp":20,"reward":"2 skill points"},{"whom":2,"xp":20,"reward":"2 skill points"}]}]','[[0,"ended",false,true],[1,"earned",0,20],[2,"earned",0,20]]');
CREATE TABLE lineups (
	guild_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	monsters TEXT NOT NULL, 
	CONSTRAINT pk_lineups PRIMARY KEY (guild_id, gm_id, "key")
);
INSERT INTO "lineups" VALUES(4194304,101,'guard room','Guard room','explore','[[2,"Tunnel kobold"]]');
CREATE TABLE macros (
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	dice TEXT NOT NULL, 
	CONSTRAINT pk_macros PRIMARY KEY (guild_id, user_id, "key")
);
INSERT INTO "macros" VALUES(4194304,102,'sword','sword','2d10o+5');
CREATE TABLE monsters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	system TEXT NOT NULL, 
	name TEXT NOT NULL, 
	stats TEXT NOT NULL, 
	xp INTEGER NOT NULL
);
INSERT INTO "monsters" VALUES(1,4194304,101,'tunnel kobold','explore','Tunnel kobold','Sword: P14/A3/K0; 4/7/9/12 (14); Leather: 2',8);
INSERT INTO "monsters" VALUES(2,4194304,101,'orc','classic','Orc','AC 5, HD 1+1, Atks axe (1d6+1)',100);
CREATE TABLE party_members (
	channel_id BIGINT NOT NULL, 
	gm_id BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	CONSTRAINT pk_party_members PRIMARY KEY (channel_id, gm_id, character_id), 
	CONSTRAINT fk_party_members_character_id FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "party_members" VALUES(201,101,2);
INSERT INTO "party_members" VALUES(202,101,3);
INSERT INTO "party_members" VALUES(203,101,4);
INSERT INTO "party_members" VALUES(203,105,4);
INSERT INTO "party_members" VALUES(204,101,6);
INSERT INTO "party_members" VALUES(206,101,7);
INSERT INTO "party_members" VALUES(206,101,5);
CREATE TABLE payloads (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	spent TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_payloads PRIMARY KEY (id)
);
INSERT INTO "payloads" VALUES(1588786714724270176,4194304,101,'{"id":1588786714724270176,"text":"💰 A hoard on level 3: **2,650 gp** in all\n> **1,000 sp** `5` × 200\n> **400 gp** `4` × 100 · `17` vs 50%\n> **Gems: 4, worth 2,150 gp** · `3` vs 10%\n> ↳ 100 `33`, 1,000 `93`, 1,000 `99`, 50 `15`\n> No jewelry · `35` vs 10%\n> No magic item · `92` vs 5%","monster":null}','[]',1798866671);
INSERT INTO "payloads" VALUES(1588786716083224816,4194304,101,'{"id":1588786716083224816,"text":"","monster":{"system":"explore","name":"Kobold (size +3)","stats":"Sword: P14/A3/K3; 4/8/11/14 (17); Leather: 2","xp":16}}','[]',1798866671);
INSERT INTO "payloads" VALUES(1588786716100002034,4194304,102,'{"exposure":{"lack":"air","units":60,"fatal":true},"keys":[[0,0,8]]}','[]',1798866671);
INSERT INTO "payloads" VALUES(1588786716125167860,4194304,102,'{"cause":"A fall of 10''","sheets":[{"sheet_id":8,"version":1,"health":{"hp":12,"max_hp":12},"state":"standing","unchanged_since":null,"left":[{"hp":8,"max_hp":12},"standing"]}]}','[]',1798866671);
CREATE TABLE rolls (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	dice TEXT NOT NULL, 
	label TEXT NOT NULL, 
	sealed TEXT, 
	reader_ids TEXT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_rolls PRIMARY KEY (id)
);
INSERT INTO "rolls" VALUES(1588786714367754297,4194304,201,102,'@sword','Practice',NULL,'[]',0,1798866670);
INSERT INTO "rolls" VALUES(1588786714468417602,4194304,201,102,'1d6','','1d6
[6] = **6**','[101]',0,1798866670);
INSERT INTO "rolls" VALUES(1588786715303084180,4194304,203,101,'','','**Al** · Stealth (not on the sheet) `3, 4` = **7** (✍️ typed)','[105]',0,1798866671);
INSERT INTO "rolls" VALUES(1588786715324055702,4194304,203,105,'','','**Sage** · Stealth (not on the sheet) `5, 4` = **9** (✍️ typed)','[101]',0,1798866671);
INSERT INTO "rolls" VALUES(1588786716150333686,4194304,206,102,'4d6k3','Strength',NULL,'[]',0,1798866671);
CREATE TABLE settings (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	choices TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (guild_id, channel_id)
);
INSERT INTO "settings" VALUES(4194304,0,'{"queue_attacks":true}');
INSERT INTO "settings" VALUES(4194304,204,'{"system":"classic","silver_standard":true}');
CREATE TABLE uploads (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (id)
);
INSERT INTO "uploads" VALUES(1588786714741047394,4194304,101,'[[["explore","tunnel kobold"]],[{"system":"explore","name":"Tunnel kobold","stats":"P13/A3/K0; 2/5/7/10 (12)","xp":0}]]',1798866671);
CREATE INDEX ix_encounters_guild_id ON encounters (guild_id);
CREATE UNIQUE INDEX ix_encounters_newest_in ON encounters (newest_in);
CREATE INDEX ix_faces_guild_id_user_id ON faces (guild_id, user_id);
CREATE UNIQUE INDEX ix_monsters_guild_id_gm_id_key_system ON monsters (guild_id, gm_id, "key", system);
CREATE INDEX ix_rolls_guild_id_user_id_id ON rolls (guild_id, user_id, id);
CREATE INDEX ix_characters_encounter_id ON characters (encounter_id);
CREATE UNIQUE INDEX ix_characters_guild_id_owner_id_key ON characters (guild_id, owner_id, "key");
CREATE INDEX ix_party_members_character_id ON party_members (character_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',8);
INSERT INTO "sqlite_sequence" VALUES('monsters',2);
INSERT INTO "sqlite_sequence" VALUES('encounters',7);
COMMIT;
